// How the solver's pages write and draw amounts, actions and cards.
import { face } from "../study/cards.js";
import { cardName, element } from "../table/pieces.js";
import { amount } from "./amounts.js";
import { capital, page } from "./calling.js";

export const PLACES = { oop: "Out of position", ip: "In position" };
export const STREETS = { 3: "flop", 4: "turn", 5: "river" }; // by the cards on the board

export const currency = page?.dataset.currency;
export const chips = (count, digits = 1) => (count === null ? "–" : amount(count, currency, { digits, fine: Number(page.dataset.pot) < 50 }));
export const withUnit = (count) => (currency ? chips(count) : `${chips(count)} chips`);
export const label = (action) => capital(action).replace(/^Raise/, "Raise to").replace(/\d+/, (size) => chips(Number(size), 0));

/** `{name, colour}` for each action. The larger a bet, the deeper its colour. */
export function coloured(actions) {
  const bets = actions.filter((action) => /\d/.test(action));
  const depth = (action) => (bets.length > 1 ? (100 * bets.indexOf(action)) / (bets.length - 1) : 35);
  const colour = (action) =>
    bets.includes(action) ? `color-mix(in oklch, var(--large-bet) ${depth(action)}%, var(--small-bet))` : `var(--${action === "fold" ? "folding" : "calling"})`;
  return actions.map((action) => ({ name: label(action), colour: colour(action) }));
}

export function mixBar(actions, shares) {
  const parts = shares.map((share, index) => {
    const part = element("span", "", share >= 0.2 ? Math.round(100 * share) : "");
    Object.assign(part.style, { width: `${100 * share}%`, background: actions[index].colour });
    return part;
  });
  const said = shares.map((share, index) => `${actions[index].name} ${Math.round(100 * share)}%`).join(", ");
  return Object.assign(element("div", "mix", ...parts), { role: "img", ariaLabel: said, title: said });
}

export const faces = (codes) => codes.map((code) => Object.assign(element("span", "", face(code)), { role: "img", ariaLabel: cardName(code) }));

export function button(className, onPress, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onPress);
  return made;
}
