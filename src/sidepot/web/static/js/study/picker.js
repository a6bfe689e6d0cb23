// A dialog with the whole deck, for choosing a hand, a board or dead cards.
import { cardName, element } from "../table/pieces.js";
import { moveByArrows } from "./arrows.js";
import { SUIT_ROWS, face } from "./cards.js";

const dialog = document.getElementById("picker");
const buttons = new Map();
let job;

dialog.querySelector(".deck").append(...SUIT_ROWS.map((row) => element("div", "", ...row.map(cardButton))));
const settleArrows = moveByArrows(dialog.querySelector(".deck"));
document.getElementById("picker-clear").addEventListener("click", () => choose([]));
dialog.addEventListener("click", (event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (event.target === dialog && outside) dialog.close();
});

/** `onChange(cards)` hears of every press. The dialog closes itself once a press brings the count up to `enough`. */
export function pickCards({ title, chosen, taken, most, enough = most, onChange }) {
  job = { chosen, most, enough, onChange };
  dialog.querySelector("h2").textContent = title;
  for (const [code, button] of buttons) button.disabled = taken.includes(code) && !chosen.includes(code);
  mark();
  settleArrows();
  dialog.showModal();
  (buttons.get(chosen[0]) ?? dialog.querySelector(".deck [tabindex='0']")).focus({ preventScroll: true });
}

function cardButton(code) {
  const button = element("button", "", face(code));
  button.ariaLabel = cardName(code);
  button.addEventListener("click", () => {
    if (job.chosen.includes(code)) return choose(job.chosen.filter((other) => other !== code));
    choose([...job.chosen.slice(0, job.most - 1), code]);
    if (job.chosen.length >= job.enough) dialog.close();
  });
  buttons.set(code, button);
  return button;
}

function choose(cards) {
  job.chosen = cards;
  mark();
  job.onChange(cards);
}

function mark() {
  for (const [code, button] of buttons) button.ariaPressed = job.chosen.includes(code);
}
