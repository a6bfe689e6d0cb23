// Changing opponents between hands.
import { element } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);

function row(seat, opponents) {
  const groups = [...new Set(opponents.map(({ family }) => family))].map((label) => {
    const members = opponents.filter(({ family }) => family === label);
    return Object.assign(element("optgroup", "", ...members.map(({ name, title }) => new Option(title, name))), { label });
  });
  const select = Object.assign(element("select", "", ...groups), { value: seat.bot, ariaLabel: `In the seat of ${seat.name}` });
  const [portrait, style] = [Object.assign(element("img"), { alt: "" }), element("small")];
  select.onchange = () => ({ portrait: portrait.src, description: style.textContent } = opponents[select.selectedIndex]);
  select.onchange();
  return element("label", "", portrait, select, style);
}

/** `seats()` gives the bots' seats that play on, and `deal(bots)` starts the next hand. */
export function wireOpponents(seats, deal) {
  const opponents = JSON.parse($("opponents").textContent);
  $("change").onclick = () => {
    $("rivals").replaceChildren(...seats().map((seat) => row(seat, opponents)));
    $("ask-opponents").showModal();
  };
  $("ask-opponents").onsubmit = () => deal([...$("rivals").querySelectorAll("select")].map((select) => select.value));
}
