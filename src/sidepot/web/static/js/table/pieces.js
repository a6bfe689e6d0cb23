// Cards, chips and the button, as elements. The pictures are sprites in static/art.
const ART = new URL("../../art/", import.meta.url).pathname;
const CHIPS = [25000, 5000, 1000, 500, 100, 25, 5, 1];
const PILE_HEIGHT = 5;
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** `path` is within the art folder, or else starts with a slash. */
export function sprite(path, width, height, className = "") {
  const frame = { viewBox: `0 0 ${width} ${height}`, class: className, "aria-hidden": true };
  return svg("svg", frame, svg("use", { href: path.startsWith("/") ? path : ART + path }));
}

export const FACE_NAMES = { smile: "a smile", frown: "a frown", angry: "an angry face", straight: "a straight face" };
export const facePicture = (face) => `${ART}faces/${face}.svg`;

export const cardName = (code) => `${RANKS[code[0]] ?? code[0]} of ${SUITS[code[1]]}`;

/** A card such as "As" in the player's chosen deck, or a back for null. */
export function card(code) {
  if (!code) return element("span", "card down");
  const node = element("span", "card", sprite(`${document.documentElement.dataset.front}#${code}`, 100, 140));
  node.dataset.card = code;
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", cardName(code));
  return node;
}

/** Chips that suggest the amount, in at most `columns` piles. The label beside it has the exact figure. */
export function pile(amount, columns = 1) {
  const chips = [];
  // Small enough chips to make a pile: four of 25 and not one of 100.
  const largest = Math.max(1, amount / (columns + 1));
  for (const value of CHIPS.filter((chip) => chip <= largest)) {
    for (; amount >= value && chips.length < columns * PILE_HEIGHT; amount -= value) chips.push(value);
  }
  const width = Math.ceil(chips.length / PILE_HEIGHT);
  const height = Math.ceil(chips.length / width);
  const uses = chips.map((value, index) => {
    const place = { x: 38 * Math.floor(index / height), y: 14 - 5 * (index % height), width: 40, height: 30 };
    return svg("use", { href: `${ART}chips.svg#chip-${value}`, ...place });
  });
  return svg("svg", { viewBox: `0 0 ${38 * width + 2} 44`, class: "pile", "aria-hidden": true }, ...uses);
}

/** The three chips that suit a game's stakes, smallest first. */
export function chipsFor(bigBlind) {
  const rising = [...CHIPS].reverse();
  const first = Math.max(0, rising.findLastIndex((value) => value <= bigBlind / 2));
  return rising.slice(Math.min(first, rising.length - 3)).slice(0, 3);
}

/** A line of text in parts, with its hearts and diamonds marked. */
export function withRedCards(line) {
  return line.split(/(\w+[♦♥])/).map((part, index) => (index % 2 ? element("span", "red", part) : part));
}
