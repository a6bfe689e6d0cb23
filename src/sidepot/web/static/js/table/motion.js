// Animates the difference between two frames. The later one is drawn first, so stopping at any moment is safe.
import { card, element, pile } from "./pieces.js";

const EASE = "cubic-bezier(.25, .8, .3, 1)";
const SLIDE_MS = 420;
const DEAL_MS = 260;
const DEAL_GAP_MS = 70;
const TURN_MS = 300;

function centre(node) {
  const box = node.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function arrive(node, from, timing, start = {}) {
  const to = centre(node);
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  node.animate([{ transform, ...start, offset: 0 }], { easing: EASE, fill: "backwards", ...timing });
}

/** Something that is on neither frame, seen only on its way. */
function slide(view, piece, from, to, duration, end = {}) {
  const flying = element("div", "flying", piece);
  view.root.append(flying);
  const home = centre(flying);
  const path = [from, to].map(({ x, y }) => ({ transform: `translate(${x - home.x}px, ${y - home.y}px)` }));
  const animation = flying.animate([path[0], { ...path[1], ...end }], { duration, easing: EASE });
  animation.onfinish = animation.oncancel = () => flying.remove();
}

function turnOver(nodes, pace) {
  nodes.forEach((node, index) => {
    const timing = { duration: TURN_MS * pace, delay: index * 140 * pace, easing: "ease-out", fill: "backwards" };
    node.animate({ transform: ["perspective(30em) rotateY(90deg)", "perspective(30em) rotateY(0)"] }, timing);
  });
}

/** One card each, round and round from the button's left. Returns how long it takes. */
function deal(view, before, frame, pace, onCard) {
  const ring = view.seats.map((_, step) => (view.button + 1 + step) % view.seats.length);
  const fresh = ring.map((index) => {
    const [was, now] = [before.seats[index].cards, frame.seats[index].cards];
    const isNew = (_, at) => (now[at] ? !was.includes(now[at]) : at >= was.length);
    return now.length > was.length ? [...view.seats[index].hole.children].filter(isNew) : [];
  });
  const rounds = Math.max(...fresh.map((cards) => cards.length));
  const order = Array.from({ length: rounds }, (_, round) => fresh.map((cards) => cards[round])).flat().filter(Boolean);
  const deck = centre(view.board);
  order.forEach((node, index) => {
    const delay = index * DEAL_GAP_MS * pace;
    arrive(node, deck, { duration: DEAL_MS * pace, delay }, { opacity: 0 });
    setTimeout(onCard, delay);
  });
  return order.length * DEAL_GAP_MS * pace;
}

/** Draw `frame` and move things there from `before`. Returns the milliseconds that dealing adds. */
export function move(view, before, frame, look, pace, onCard) {
  const bets = view.seats.map((seat) => centre(seat.bet));
  const pot = centre(view.pots);
  const held = view.seats.map((seat) => [...seat.hole.children].map((node) => ({ node, from: centre(node) })));
  view.draw(frame, look);
  const duration = SLIDE_MS * pace;
  view.seats.forEach((seat, index) => {
    const [was, now] = [before.seats[index], frame.seats[index]];
    if (now.won > was.won) arrive(seat.bet, pot, { duration: duration * 1.6 });
    else if (now.bet > was.bet) arrive(seat.bet, centre(seat.portrait), { duration }, { opacity: 0 });
    else if (now.bet < was.bet) {
      const returned = now.stack - was.stack;
      if (returned > 0) slide(view, pile(returned), bets[index], centre(seat.portrait), duration);
      if (returned < was.bet) slide(view, pile(was.bet - returned), bets[index], centre(view.pots), duration);
    }
    if (now.cards.length !== was.cards.length) {
      for (const { node, from } of held[index]) {
        if (node.isConnected) arrive(node, from, { duration });
        else slide(view, card(null), from, centre(view.board), duration * 1.4, { opacity: 0 });
      }
    }
    if (frame.kind === "face" && frame.chair === index) seat.expression.animate({ scale: [0.4, 1.15, 1] }, 380 * pace);
    if (now.says !== was.says) seat.bubble.animate({ scale: [0.6, 1], opacity: [0, 1] }, 160 * pace);
    turnOver([...seat.hole.children].filter((_, at) => was.cards[at] === null && now.cards[at]), pace);
  });
  if (frame.kind === "board") turnOver([...view.board.querySelectorAll(".card")].slice(before.boards.flat().length || before.board.length), pace);
  return deal(view, before, frame, pace, onCard);
}
