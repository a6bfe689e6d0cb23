// The dialog that holds hands to actions at one point, and solves the spot again.
import { CELL_NAMES, Grid } from "../grid.js";
import { element } from "../table/pieces.js";
import { byId, call, page, say } from "./calling.js";
import { coloured } from "./words.js";

const FREE = { name: "Free", colour: "var(--surface)" };

const grid = new Grid(byId("lock-grid"), { label: "Hands to lock", onPaint: paint });
const brush = () => Number(byId("lock-actions").querySelector(":checked").value);
const sum = (shares) => shares.reduce((all, share) => all + share, 0);
let node;
let locks; // by cell: the share held to each action, or null outside the range

/** Only these are sent, so a lock that was typed keeps its weights and suits in every other square. */
const changed = () => [...locks.keys()].filter((cell) => String(locks[cell]) !== String(node.locks[cell]));

export function lockHands(at) {
  [node, locks] = [at, [...at.locks]];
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
  const held = node.actions.map((_, action) => Number(weight > 0 && action === brush()));
  for (const cell of names.map((name) => CELL_NAMES.indexOf(name))) locks[cell] &&= held;
  draw();
}

function draw() {
  // The weights tell the grid which cells a stroke erases.
  grid.showWeights(locks.map((held) => held?.[brush()] ?? 0));
  grid.showActions([...coloured(node.actions), FREE], locks.map((held) => held && [...held, Math.max(0, 1 - sum(held))]));
  grid.markLocked(locks.map((held) => sum(held ?? [])));
  byId("lock-solve").disabled = !changed().length;
  byId("lock-free").disabled = !locks.some((held) => sum(held ?? []));
}

async function solveAgain() {
  const cells = changed().map((cell) => [CELL_NAMES[cell], node.actions[locks[cell].indexOf(1)] ?? ""]);
  byId("lock-solve").disabled = true;
  const { value, trouble } = await call(page.dataset.lockUrl, new URLSearchParams([["line", node.line.map((step) => step.name)], ...cells]));
  if (value) location.assign(value.id + location.hash);
  say("lock-trouble", trouble);
  byId("lock-solve").disabled = Boolean(value);
}

byId("lock-actions").addEventListener("change", draw);
byId("lock-rest").addEventListener("click", () => paint(CELL_NAMES.filter((_, cell) => !sum(locks[cell] ?? [])), 1));
byId("lock-free").addEventListener("click", () => paint(CELL_NAMES, 0));
byId("lock-solve").addEventListener("click", solveAgain);
