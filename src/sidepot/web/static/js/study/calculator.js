// The calculator page: holds the question, keeps the address in step with it, and shows the answer.
import { Grid } from "../grid.js";
import { cardName, element } from "../table/pieces.js";
import { Asker } from "./asking.js";
import { Breakdown } from "./breakdown.js";
import { face, percent, printed, split } from "./cards.js";
import { pickCards } from "./picker.js";
import { Player } from "./player.js";

const STREETS = ["Flop", "Flop", "Flop", "Turn", "River"];
const WAITING = {
  working: "Working it out…",
  slow: "Still working. The first answers on a new install take up to a minute; later ones are quick.",
  busy: "The calculator is busy with another question, or still starting up. Yours will follow by itself.",
};

const byId = (id) => document.getElementById(id);
const on = (id, type, listener) => byId(id).addEventListener(type, listener);
const page = byId("calculator");
const opening = JSON.parse(byId("question").textContent);

const asker = new Asker(page.dataset.answerUrl, report);
const breakdown = new Breakdown((code) => setCards("board", [...cards.board, code]));
const grid = new Grid(byId("range-grid"), { label: "Range", onPaint: (names, weight) => chosen.paint(names, weight) });
const cards = { board: split(opening.board), dead: split(opening.dead) };
const slots = STREETS.map((_, index) => boardSlot(index));
let players = opening.hands.map(newPlayer);
let chosen = players[opening.player];
let linkTimer;

function newPlayer(text) {
  const player = new Player(text, page.dataset.rangeUrl, refresh);
  const press = (selector, listener) => player.part(selector).addEventListener("click", listener);
  const paint = () => byId("editor").scrollIntoView({ block: "nearest" });
  player.row.addEventListener("click", () => players.includes(player) && choose(player));
  player.part("input").addEventListener("focus", () => choose(player));
  press(".thumb", () => (player.cards.length || !player.text ? pickHand(player) : paint()));
  press(".pick", () => pickHand(player));
  press(".paint", paint);
  press(".remove", () => {
    seat(players.filter((other) => other !== player));
    byId("add").focus({ preventScroll: true });
  });
  return player;
}

function seat(lineUp, next = chosen) {
  players = lineUp;
  chosen = players.includes(next) ? next : players[0];
  players.forEach((player, index) => {
    player.number(index);
    player.part(".remove").hidden = players.length <= 2;
  });
  byId("players").replaceChildren(...players.map((player) => player.row));
  byId("whose").replaceChildren(...players.map((_, index) => new Option(`Player ${index + 1}`)));
  byId("add").hidden = players.length >= Number(page.dataset.maxPlayers);
  showAnswer(null);
  for (const player of players) if (player.state === "reading") player.read();
  refresh();
}

function choose(player) {
  if (player === chosen) return;
  chosen = player;
  grid.showWeights(chosen.range.cells);
  refresh();
}

function cardsOut(except) {
  const holders = { ...cards, ...players.map((player) => player.cards) };
  return Object.entries(holders).flatMap(([holder, held]) => (holder === String(except) ? [] : held));
}

function pickHand(player) {
  const index = players.indexOf(player);
  const onChange = (picked) => picked.length !== 1 && player.write(picked.join(""));
  pickCards({ title: `Two cards for player ${index + 1}`, chosen: [], taken: cardsOut(index), most: 2, onChange });
}

function boardSlot(index) {
  const slot = element("button");
  slot.addEventListener("click", () => {
    const { board } = cards;
    if (index < board.length) {
      const onChange = (picked) => setCards("board", board.toSpliced(index, 1, ...picked));
      return pickCards({ title: "Change this card", chosen: [board[index]], taken: cardsOut(), most: 1, onChange });
    }
    const onChange = (picked) => setCards("board", picked);
    pickCards({ title: "The board", chosen: board, taken: cardsOut("board"), most: 5, enough: Math.max(3, index + 1), onChange });
  });
  return slot;
}

function setCards(place, picked) {
  cards[place] = picked;
  drawCards();
  refresh();
}

function drawCards() {
  slots.forEach((slot, index) => {
    const code = cards.board[index];
    slot.replaceChildren(code ? face(code) : STREETS[index]);
    slot.classList.toggle("vacant", !code);
    slot.ariaLabel = `${STREETS[index]}: ${code ? cardName(code) : "add a card"}`;
  });
  byId("dead-cards").replaceChildren(...(cards.dead.length ? cards.dead.map(printed) : ["+"]));
  byId("clear-board").hidden = !cards.board.length;
}

function query() {
  const fields = [...players.map((player) => ["hand", player.text]), ...Object.entries(cards).filter(([, held]) => held.length).map(([place, held]) => [place, held.join("")])];
  return String(new URLSearchParams([...fields, ["player", players.indexOf(chosen) + 1]])).replaceAll("%2C", ",").replaceAll("%3A", ":");
}

const link = () => `${location.origin}${location.pathname}?${query()}`;

function refresh() {
  drawEditor();
  // Safari refuses an address that changes too often.
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => history.replaceState(null, "", link()), 300);
  asker.cancel();
  const first = (state) => players.findIndex((player) => player.state === state) + 1;
  if (first("reading")) report({ waiting: "working" });
  else if (first("failed")) report({ failure: "Can’t reach the server. Is sidepot still running?" });
  else if (first("refused")) report({ refusal: `Player ${first("refused")}’s hand can’t be read.` });
  else asker.ask(query());
}

function drawEditor() {
  const index = players.indexOf(chosen);
  const { cells, combos, share } = chosen.range;
  for (const player of players) player.part(".name").ariaPressed = player === chosen;
  byId("editor").dataset.colour = byId("whose").selectedIndex = index;
  byId("editor-title").textContent = `Player ${index + 1}’s range`;
  byId("editor-equity").textContent = chosen.part(".figure").textContent;
  byId("combos").textContent = combos ? `${+combos.toFixed(1)} combo${combos === 1 ? "" : "s"} · ${percent(share)} of all hands` : "Any two cards. Drag to paint a range.";
  byId("undo").disabled = !chosen.canUndo;
  if (chosen.state !== "reading") grid.showWeights(cells);
}

function report({ waiting, value, refusal, failure }) {
  page.dataset.state = waiting ? "working" : value ? "ready" : "stopped";
  byId("retry").hidden = !failure;
  byId("status").textContent = WAITING[waiting] ?? refusal ?? failure ?? method(value);
  if (!waiting) showAnswer(value);
}

function method({ exact, trials, stderr }) {
  if (exact) return "Exact: every possible deal is counted.";
  return `Sampled: ${trials.toLocaleString("en", { notation: "compact" })} deals, standard error ±${percent(stderr, stderr < 0.0001 ? 3 : 2)}.`;
}

function showAnswer(answer) {
  players.forEach((player, index) => player.showShare(answer, index));
  byId("editor-equity").textContent = chosen.part(".figure").textContent;
  breakdown.show(answer, players.indexOf(chosen), chosen.range.cells);
}

async function copyLink() {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(link());
  } catch {
    // Over plain HTTP on a network, browsers keep the clipboard shut.
    return prompt("Copy this link", link());
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), 1800);
}

function retry() {
  for (const player of players) if (player.state === "failed") player.read();
  refresh();
}

on("copy", "click", copyLink);
on("retry", "click", retry);
addEventListener("online", retry);
on("add", "click", () => {
  const player = newPlayer("");
  seat([...players, player], player);
});
on("reset", "click", () => {
  Object.assign(cards, { board: [], dead: [] });
  drawCards();
  seat(["", ""].map(newPlayer));
});
on("clear-board", "click", () => setCards("board", []));
on("dead", "click", () => {
  pickCards({ title: "Dead cards", chosen: cards.dead, taken: cardsOut("dead"), most: 52, onChange: (picked) => setCards("dead", picked) });
});
on("whose", "change", (event) => choose(players[event.target.selectedIndex]));
on("weight", "input", (event) => {
  grid.brush = event.target.value / 100;
  byId("weight-shown").textContent = `${event.target.value}%`;
});
on("presets", "click", (event) => event.target.value && chosen.paint(event.target.value.split(" "), grid.brush));
on("undo", "click", () => chosen.undo());
on("clear", "click", () => chosen.write(""));

byId("board").append(...slots);
drawCards();
seat(players);
