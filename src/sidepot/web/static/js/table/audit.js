// Checks a finished hand against its sealed deck, as docs/play/fair-deal.md describes.
// The dealing order is worked out here on purpose: a check that asked the server for it would prove nothing.
import { cardName } from "./pieces.js";
import { sha256 } from "./sha256.js";

const DECK_SIZE = 52;

const run = (start, length) => Array.from({ length }, (_, step) => start + step);

/** Replacements go out in seat order after one burn card. Past the deck's end they are earlier seats' discards. */
function drawPlaces(seat, drew, dealtCount, firstPlaces) {
  const top = drew.slice(0, seat).reduce((sum, cards) => sum + cards, dealtCount + 1);
  const fresh = run(top, drew[seat]).filter((place) => place < DECK_SIZE);
  const discarders = fresh.length < drew[seat] ? run(0, seat).filter((other) => drew[other]) : [];
  return [...fresh, ...discarders.flatMap(firstPlaces)];
}

/** Each card that a scene shows, as `{card, to, places}`: whose it is, and where in the deck it may have lain. */
export function sightings({ frames, chairs, chair: viewer, deal_order: order, hole_cards: each, board_cards: whole }) {
  const dealt = frames.find((frame) => frame.kind === "deal")?.places[viewer]?.cards ?? []; // none for a spectator
  const firstPlaces = (seat) => run(0, each).map((round) => seat + round * order.length);
  const seen = [];
  const runs = new Map(); // the places of each whole board
  let boardPlaces = [];
  let earlier = [];
  let top = order.length * each;
  for (const { kind, places, board } of frames) {
    places.forEach(({ cards }, chair) => {
      const seat = order.indexOf(chair);
      if (seat < 0) return;
      const drawn = drawPlaces(seat, order.map((other) => places[other].drew ?? 0), order.length * each, firstPlaces);
      // Only the viewer knows which of their cards came first.
      const from = (card) => (chair !== viewer ? [...firstPlaces(seat), ...drawn] : dealt.includes(card) ? firstPlaces(seat) : drawn);
      const to = chair === viewer ? "You" : chairs[chair].name;
      seen.push(...cards.filter((card) => card !== "??").map((card) => ({ card, to, places: from(card) })));
    });
    // A second board shares the cards that were out when the betting ended.
    if (kind === "board" && earlier.length === whole) boardPlaces = boardPlaces.slice(0, board.findIndex((card, at) => card !== earlier[at]));
    earlier = board;
    if (board.length > boardPlaces.length) top++; // the burn card
    while (boardPlaces.length < board.length) boardPlaces.push(top++);
    if (kind === "board" && board.length === whole) runs.set(board.join(), boardPlaces);
    const lying = runs.get(board.join()) ?? boardPlaces;
    seen.push(...board.map((card, at) => ({ card, to: "Board", places: [lying[at]] })));
  }
  return distinct(seen);
}

export const distinct = (seen) => [...new Map(seen.map((one) => [`${one.card} ${one.places}`, one])).values()];

/** `faults` says in words whatever is wrong. `rows` has each card seen, with its opening. */
export async function audit(commitment, { seals, openings }, seen) {
  const faults = [];
  const whole = seals.length === DECK_SIZE && seals.every((seal) => /^[0-9a-f]{64}$/.test(seal));
  if (!whole || (await sha256(seals.join(""))) !== commitment) faults.push("The 52 seals don’t match the deck’s fingerprint.");
  const rows = [];
  for (const sighting of seen) {
    const opening = openings.find(({ card }) => card === sighting.card);
    const fault = await faultOf(sighting, opening, seals);
    if (fault) faults.push(`The ${cardName(sighting.card)} ${fault}.`);
    rows.push({ ...opening, ...sighting, sound: !fault });
  }
  if (openings.some(({ card }) => !seen.some((one) => one.card === card))) faults.push("A card that you never saw was opened.");
  return { faults, rows: rows.sort((a, b) => (a.place ?? DECK_SIZE) - (b.place ?? DECK_SIZE)) };
}

async function faultOf({ places }, opening, seals) {
  if (!opening) return "was shown, but its seal was not opened";
  const { place, card, salt } = opening;
  if ((await sha256(`${place}:${card}:${salt}`)) !== seals[place]) return "doesn’t match its seal";
  return places.includes(place) ? "" : `was dealt out of order, from place ${place} in the deck`;
}
