// The dialog that holds hands to actions at one point, and solves the spot again.
import { CELL_NAMES, Grid } from "../grid.js";
import { element } from "../table/pieces.js";
import { byId, call, page, say } from "./calling.js";
import { coloured } from "./words.js";

const grid = new Grid(byId("lock-grid"), { label: "Hands to lock", onPaint: paint });
const brush = () => Number(byId("lock-actions").querySelector(":checked").value);
let node;
let painted; // by cell: an action's place, or null

export function lockHands(at) {
  [node, painted] = [at, CELL_NAMES.map(() => null)];
  const choices = coloured(node.actions).map(({ name, colour }, value) => {
    const choice = element("label", "", Object.assign(element("input"), { type: "radio", name: "lock", value, checked: !value }), name);
    choice.style.background = colour;
    return choice;
  });
  byId("lock-actions").replaceChildren(...choices);
  say("lock-trouble", "");
  draw();
  byId("locking").showModal();
}

function paint(names, weight) {
  for (const name of names) painted[CELL_NAMES.indexOf(name)] = weight ? brush() : null;
  draw();
}

function draw() {
  // The weights tell the grid which cells a stroke erases.
  grid.showWeights(painted.map((action) => Number(action === brush())));
  const free = { name: "Free", colour: "var(--surface)" };
  const actions = [...coloured(node.actions), free];
  const mix = (action) => actions.map((_, place) => Number(place === (action ?? actions.indexOf(free))));
  grid.showActions(actions, painted.map((action, cell) => (action === null && !node.cells[cell] ? null : mix(action))));
  byId("lock-solve").disabled = painted.every((action) => action === null);
}

async function solveAgain() {
  const where = `[${node.line.map((step) => step.name).join(", ")}]`;
  const parts = node.actions.flatMap((action, place) => (painted.includes(place) ? `${action}=${CELL_NAMES.filter((_, cell) => painted[cell] === place)}` : []));
  byId("lock-solve").disabled = true;
  let reply = await call(`${page.dataset.url}/spot`);
  if (reply.value) {
    const locks = [...reply.value.locks.filter((lock) => !lock.startsWith(where)), `${where} ${parts.join("; ")}`];
    reply = await call(page.dataset.solvesUrl, { ...reply.value, locks });
  }
  if (reply.value) location.assign(reply.value.id + location.hash);
  say("lock-trouble", reply.trouble);
  byId("lock-solve").disabled = Boolean(reply.value);
}

byId("lock-actions").addEventListener("change", draw);
byId("lock-rest").addEventListener("click", () => paint(CELL_NAMES.filter((_, cell) => painted[cell] === null), 1));
byId("lock-solve").addEventListener("click", solveAgain);
