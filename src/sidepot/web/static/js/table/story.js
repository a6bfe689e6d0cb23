// Turns a scene from the server into what the table draws. Each frame there says what just happened;
// here it also carries what lingers on the felt: speech bubbles until the next street, and chips won.
const NEW_STREET = ["deal", "board"];
const SILENT = { says: "", amount: null, did: "", won: 0 };

function seatIn(frame, chair, before, mine) {
  const place = frame.places[chair];
  const seat = { ...SILENT, ...place, won: before.won + place.won };
  seat.cards = place.cards.map((code) => (code === "??" ? null : code));
  seat.wonEarlier = before.won > 0 && !place.won;
  // The viewer's own hand is already named, under their seat.
  if (place.made && !mine) return { ...seat, says: place.made.split(",")[0], saysOf: place.made_on, did: seat.won ? "award" : "show" };
  if (seat.won) return { ...seat, says: "Winner", did: "award" };
  if (frame.chair === chair) return { ...seat, says: frame.say, amount: frame.amount, did: frame.kind };
  if (NEW_STREET.includes(frame.kind) || frame.actor === chair) return seat;
  return { ...seat, says: before.says, amount: before.amount, did: before.did };
}

export function story(display) {
  const { scene, portraits, positions } = display;
  const face = (chair) => (chair === scene.chair ? document.documentElement.dataset.icon : portraits[chair]);
  let seats = scene.chairs.map(() => SILENT);
  return {
    display,
    number: scene.hand_number,
    viewer: scene.chair,
    button: scene.button,
    holeCards: scene.hole_cards,
    boardCards: scene.board_cards,
    players: scene.chairs.map((chair, at) => ({ ...chair, portrait: face(at), meaning: positions[chair.position] })),
    frames: scene.frames.map(({ places, ...frame }) => {
      seats = seats.map((before, chair) => seatIn({ ...frame, places }, chair, before, chair === scene.chair));
      return { ...frame, seats, verdict: frame.kind === "award" ? frame.say : "" };
    }),
  };
}
