// Walking a solution's tree. The line is kept in the address, so a reload and the back button both work.
import { CELL_NAMES, Grid } from "../grid.js";
import { percent, printed, split } from "../study/cards.js";
import { pickCards } from "../study/picker.js";
import { element } from "../table/pieces.js";
import { byId, call, page, say } from "./calling.js";
import { lockHands } from "./locking.js";
import { PLACES, STREETS, button, chips, coloured, currency, faces, label, mixBar } from "./words.js";

const RARE = 0.002;
const SLOW_MS = 250;

const grid = new Grid(byId("grid"), { label: "Hands", onPoint: (index) => node?.cells[index] && index !== pointed && drawHoldings(index) });
const names = () => node.line.map((step) => step.name);
const lineInAddress = () => new URLSearchParams(location.hash.slice(1)).get("line") ?? "";
let node;
let reviewed = CELL_NAMES.indexOf(new URLSearchParams(location.hash.slice(1)).get("hand")); // until the first step
let pointed = reviewed;
let asked = 0;
let slow;

async function load(line, player) {
  const turn = ++asked;
  page.dataset.state = "working";
  clearTimeout(slow);
  slow = setTimeout(() => say("loading", loading(line)), SLOW_MS);
  const { value, trouble } = await call(`${page.dataset.url}/node?${new URLSearchParams({ line, ...(player && { player }) })}`);
  if (turn !== asked) return false;
  clearTimeout(slow);
  say("loading", "");
  page.dataset.state = "ready";
  say("trouble", trouble);
  if (!value) return false;
  node = value;
  draw();
  return true;
}

/** A quick solution solves a later street when it is first read. */
function loading(line) {
  const dealt = line.split(",").filter((step) => step.trim().length === 2).length;
  return dealt && "quick" in page.dataset ? `Solving the ${dealt === 1 && page.dataset.street === "flop" ? "turn" : "river"}…` : "Loading…";
}

async function go(steps, { onward = false } = {}) {
  if (!(await load(steps.join(",")))) return;
  if (lineInAddress() !== steps.join(",")) history.pushState(null, "", `#${new URLSearchParams({ line: steps.join(",") })}`);
  byId("prompt").focus({ preventScroll: true });
  if (onward && node.cards.length) pickCard(steps.length);
}

/** Deals the card at this place in the line, and keeps what comes after it. */
function pickCard(place) {
  const steps = names();
  const onChange = (picked) => go(picked.length ? steps.toSpliced(place, 1, ...picked) : steps.slice(0, place));
  pickCards({ title: place < steps.length ? "Change this card" : `Pick the ${STREETS[node.board.length + 1]}`, chosen: steps.slice(place, place + 1), taken: node.board, most: 1, onChange });
}

function draw() {
  const steps = node.line.map(({ name, player }, place) =>
    player
      ? button("button", () => go(names().slice(0, place + 1)), element("small", "muted", PLACES[player]), label(name))
      : button("button", () => pickCard(place), element("small", "muted", "Card"), printed(name)),
  );
  byId("trail").replaceChildren(button("button", () => go([]), "Start"), ...steps);
  byId("trail").lastChild.ariaCurrent = "step";
  byId("board").replaceChildren(...faces(node.board));
  byId("chips").replaceChildren(element("strong", "", `Pot ${chips(node.pot, 0)}`), element("br"), `Stacks ${[...new Set(node.stacks)].map((stack) => chips(stack, 0)).join(" and ")}`);
  byId("prompt").textContent = node.to_act ? `${PLACES[node.to_act]} to act` : node.cards.length ? `The ${STREETS[node.board.length + 1]} comes next` : "The hand is over";
  byId("rare").hidden = node.reach > RARE;
  byId("whose").value = node.player;
  byId("lock").hidden = !node.overall?.strategy.length;
  byId("overall").textContent = node.overall ? `The whole range has a value of ${chips(node.overall.value)} and ${share(node.overall.equity)} equity.` : "No hand comes this way.";
  drawFromHere();
  drawLockNote();
  drawMoves();
  drawGrid();
  drawHoldings(node.cells[pointed] ? pointed : node.cells.findIndex(Boolean));
  say("absent", reviewed < 0 || node.cells[reviewed] ? "" : `Your hand, ${CELL_NAMES[reviewed]}, isn’t here: sound play doesn’t bring it this way.`);
  reviewed = -1;
  grid.moveCursor(Math.max(pointed, 0));
}

function drawFromHere() {
  const later = node.to_act && node.line.some((step) => !step.player);
  byId("from-here").hidden = !later;
  byId("lock-later").hidden = !later || !("quick" in page.dataset);
  for (const link of [byId("from-here"), byId("lock-later").querySelector("a")]) {
    link.textContent = `Make a new spot of this ${STREETS[node.board.length]}`;
    link.href = `${byId("change").href}&${new URLSearchParams({ line: names() })}`;
  }
}

function drawLockNote() {
  const [locked, bot] = [node.overall?.locked, page.dataset[`${node.to_act}Bot`]];
  const how = bot ? `to play as ${bot} does` : "here";
  const part = locked > 0.9995 ? "The whole range is" : `${locked < 0.01 ? "Under 1%" : percent(Math.min(locked, 0.99), 0)} of the range is`;
  say("lock-note", locked ? `${part} locked ${how}, and may not be playing its best.` : "");
  byId("lock").textContent = node.locks.some((held) => held?.some(Boolean)) ? "Change locks" : "Lock hands";
}

/** As a player thinks of it: a share of the pot, or all in. */
function sizeOf(action) {
  const [to, side] = [Number(action.split(" ")[1]), Number(node.to_act === "ip")];
  const [own, faced] = [node.bets[side], node.bets[1 - side]];
  if (!to) return action === "call" ? chips(faced - own, 0) : "";
  if (to === own + node.stacks[side]) return "all-in";
  return faced ? `${+(to / faced).toFixed(1)}×` : `${percent(to / node.pot, 0)} pot`;
}

function drawMoves() {
  const moves = coloured(node.actions).map(({ name, colour }, index) => {
    const often = node.overall?.strategy[index];
    const move = button("move", () => go([...names(), node.actions[index]], { onward: true }), name, element("small", "", sizeOf(node.actions[index])), element("strong", "", often === undefined ? "" : percent(often)));
    move.style.background = colour;
    return move;
  });
  if (node.cards.length) moves.push(button("button gold", () => pickCard(node.line.length), "Pick the card"));
  byId("moves").replaceChildren(...moves);
}

function drawGrid() {
  const mode = byId("modes").querySelector(":checked").value;
  const each = (fact) => node.cells.map((cell) => cell?.[fact] ?? null);
  const weights = each("weight").map((weight) => weight ?? 0);
  let key = "The fuller a square, the more of that hand comes this way.";
  if (mode === "equity") {
    grid.showHeat(each("equity"), { absent: "not in the range" });
    key = "Each hand’s share of the pot, in percent, if there were no more betting.";
  } else if (mode === "value") {
    const values = each("value");
    const heat = values.map((value) => (value === null ? null : Math.max(0, Math.min(1, value / node.pot))));
    grid.showHeat(heat, { absent: "not in the range", figures: values.map((value) => value !== null && brief(value)) });
    key = "What each hand wins from here, on average. A fold is worth 0.";
  } else if (node.player === node.to_act) {
    grid.showActions(coloured(node.actions), each("strategy"), weights);
    grid.markLocked(each("locked"));
    key = `Colours show how often each action is taken. ${key}`;
  } else grid.showWeights(weights, { figures: false });
  byId("key").textContent = `${key} Point at a square to see its holdings.`;
}

function drawHoldings(index) {
  pointed = index;
  const [holdings, actions] = [node.cells[index]?.holdings ?? [], node.player === node.to_act ? coloured(node.actions) : []];
  const row = (tag, first, ...rest) => element("tr", "", element("th", "", ...first), ...rest.map((fact) => element(tag, "", fact)));
  const head = row("th", ["Hand"], actions.length ? "Strategy" : "Comes here", ...actions.map(({ name }) => name), "Value", "Equity");
  const rows = holdings.map(({ name, weight, strategy, action_values: values, value, equity, locked }) =>
    row("td", [...split(name).map(printed), locked ? padlock() : ""], actions.length ? mixBar(actions, strategy) : percent(weight, 0), ...[...values, value].map((amount) => chips(amount, node.pot < 200 ? 1 : 0)), share(equity)),
  );
  byId("cell-title").textContent = holdings.length ? `${CELL_NAMES[index]}, by holding` : "By holding";
  byId("holdings").replaceChildren(...(rows.length ? [element("thead", "", head), element("tbody", "", ...rows)] : []));
  byId("holdings").createCaption().textContent = actions.length && rows.length ? `Under each action is its value${currency ? "" : ", in chips"}.` : "";
}

const share = (equity) => (equity === null ? "–" : percent(equity, 0));
const padlock = () => Object.assign(element("span", "padlocked"), { role: "img", ariaLabel: "locked", title: "Locked" });

/** For a square of the grid, which has room for five characters. */
function brief(value) {
  const [figure, pot] = currency ? [value / 100, node.pot / 100] : [value, node.pot];
  const digits = pot < 5 && currency ? 2 : pot < 50 ? 1 : 0;
  const style = Math.abs(figure) < 9999.5 ? { maximumFractionDigits: digits, useGrouping: false } : { notation: "compact" };
  return figure.toLocaleString("en", { ...style, signDisplay: "negative" }).replace("-", "−");
}

byId("modes").addEventListener("change", () => node && drawGrid());
byId("whose").addEventListener("change", (event) => node && load(names().join(","), event.target.value));
byId("lock").addEventListener("click", () => lockHands(node));
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault(); // its address would take the place of the line
  byId("prompt").focus();
});
addEventListener("popstate", () => load(lineInAddress()));
if (!(await load(lineInAddress())) && lineInAddress()) await load("");
