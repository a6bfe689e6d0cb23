// Cards as the calculator writes and draws them.
import { element, sprite } from "../table/pieces.js";

const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };

/** The deck, a row for each suit. */
export const SUIT_ROWS = Object.keys(SYMBOLS).map((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));

export const split = (cards) => cards.match(/../g) ?? [];
export const face = (code) => sprite(`${document.documentElement.dataset.front}#${code}`, 100, 140, "face");
// The selector stops phones from drawing a suit as an emoji.
export const printed = (code) => element("span", "printed", code[0], element("span", `suit-${code[1]}`, `${SYMBOLS[code[1]]}\ufe0e`));

export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
