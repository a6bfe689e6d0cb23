// The form for a spot: its board, its two ranges, and how it would be solved.
import { Grid } from "../grid.js";
import { Asker } from "../study/asking.js";
import { face, percent, split } from "../study/cards.js";
import { pickCards } from "../study/picker.js";
import { Player } from "../study/player.js";
import { cardName } from "../table/pieces.js";
import { byId } from "./calling.js";
import { PLACES, button } from "./words.js";

const STREETS = ["Flop", "Flop", "Flop", "Turn", "River"];
const TYPING_PAUSE = 350;

const form = byId("setup");
const on = (id, type, listener) => byId(id).addEventListener(type, listener);
const board = () => split(form.elements.board.value);
const asker = new Asker(form.dataset.estimateUrl, report);
const grid = new Grid(byId("range-grid"), { label: "Range", onPaint: (names, weight) => chosen.paint(names, weight) });
const slots = STREETS.map((_, index) => Object.assign(button("", () => pickBoard(index)), { type: "button" }));
const players = Object.keys(PLACES).map(newPlayer);
let chosen = players[0];
let timer;

function newPlayer(side, index) {
  const player = new Player(byId("players").dataset[side], form.dataset.rangeUrl, refresh);
  player.row.dataset.colour = index;
  player.part(".name").textContent = `${PLACES[side]}: acts ${index ? "last" : "first"}`;
  Object.assign(player.part("input"), { name: side, ariaLabel: `${PLACES[side]}: range` });
  for (const type of ["click", "focusin"]) {
    player.row.addEventListener(type, () => {
      chosen = player;
      draw();
    });
  }
  player.part(".link").addEventListener("click", () => byId("editor").scrollIntoView({ block: "nearest" }));
  return player;
}

/** A card that is there can be changed or cleared. A vacant place adds cards up to it. */
function pickBoard(index) {
  const cards = board();
  const lay = (laid) => {
    form.elements.board.value = laid.join("");
    refresh();
  };
  if (index >= cards.length) return pickCards({ title: "The board", chosen: cards, taken: [], most: 5, enough: Math.max(3, index + 1), onChange: lay });
  pickCards({ title: "Change this card", chosen: [cards[index]], taken: cards, most: 1, onChange: (picked) => lay(cards.toSpliced(index, 1, ...picked)) });
}

function draw() {
  const cards = board();
  slots.forEach((slot, index) => {
    slot.replaceChildren(cards[index] ? face(cards[index]) : STREETS[index]);
    slot.classList.toggle("vacant", !cards[index]);
    slot.ariaLabel = `${STREETS[index]}: ${cards[index] ? cardName(cards[index]) : "add a card"}`;
  });
  form.querySelectorAll(".sizes tbody tr").forEach((row, street) => (row.hidden = street < cards.length - 3));
  byId("sizes").hidden = "fixed" in byId("game").selectedOptions[0].dataset;

  const { cells, combos, share } = chosen.range;
  for (const player of players) player.part(".name").ariaPressed = player === chosen;
  byId("editor").dataset.colour = players.indexOf(chosen);
  byId("editor-title").textContent = PLACES[chosen.part("input").name];
  byId("combos").textContent = combos ? `${+combos.toFixed(1)} combos · ${percent(share)} of all hands` : "Drag to paint a range.";
  byId("undo").disabled = !chosen.canUndo;
  if (chosen.state !== "reading") grid.showWeights(cells);
}

function refresh() {
  draw();
  asker.cancel();
  report({ waiting: true });
  clearTimeout(timer);
  timer = setTimeout(() => asker.ask(String(new URLSearchParams(new FormData(form)))), TYPING_PAUSE);
}

const promise = ({ quick, needed, limit }) => `${quick ? "You get a quick answer first" : "It will be solved exactly"}, using ${needed} of the ${limit} allowed.`;

function report({ waiting, value, refusal, failure }) {
  form.dataset.state = waiting ? "working" : value ? "ready" : "stopped";
  byId("status").textContent = waiting ? "Sizing it up…" : (refusal ?? failure ?? value.promise ?? promise(value));
}

form.addEventListener("input", ({ target }) => target.name && !["name", "target"].includes(target.name) && refresh());
on("weight", "input", (event) => {
  grid.brush = event.target.value / 100;
  byId("weight-shown").textContent = `${event.target.value}%`;
});
on("undo", "click", () => chosen.undo());
on("clear", "click", () => chosen.write(""));

byId("board")?.append(...slots); // a report across flops has none
byId("players").append(...players.map((player) => player.row));
for (const player of players) player.read();
