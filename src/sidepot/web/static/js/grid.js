// The 13×13 grid of starting hands, styled by css/grid.css. Every list has 169 entries, row by row from AA.
const RANKS = "AKQJT98765432";
const SIDE = RANKS.length;
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], Home: [0, -SIDE], End: [0, SIDE] };

export const CELL_NAMES = [...RANKS].flatMap((first, row) =>
  [...RANKS].map((second, column) => (row === column ? first + second : row < column ? `${first}${second}s` : `${second}${first}o`)),
);

const FRACTIONS = { 0.25: "¼", 0.5: "½", 0.75: "¾" };

/** A weight as a multiplier, because a percentage would read as an equity. */
const times = (weight) => `×${FRACTIONS[weight] ?? Math.min(0.99, Math.max(0.01, weight)).toFixed(2).slice(1)}`;

/** The cell of a holding such as "AhKh". */
export function cellOf(holding) {
  const [high, low] = [RANKS.indexOf(holding[0]), RANKS.indexOf(holding[2])].sort((a, b) => a - b);
  return holding[1] === holding[3] ? high * SIDE + low : low * SIDE + high;
}

/** A colour for a value from 0 to 1, which is neutral at `middle`. */
export function heatColour(value, middle = 0.5) {
  const room = value < middle ? middle : 1 - middle;
  const strength = room ? Math.abs(value - middle) / room : 0;
  return `color-mix(in oklab, var(${value < middle ? "--heat-low" : "--heat-high"}) ${Math.round(100 * strength ** 0.75)}%, var(--heat-middle))`;
}

const whole = (share) => Math.round(100 * share);
const clamp = (line) => Math.max(0, Math.min(SIDE - 1, line));

export class Grid {
  /** The weight that a stroke lays down. A stroke that starts on a cell of this weight erases. */
  brush = 1;
  #root;
  #cells = [];
  #weights = CELL_NAMES.map(() => 0);
  #figures = true;
  #cursor = 0;
  #stroke = null;
  #onPaint;
  #onPoint;

  /** With `onPaint(names, weight)` the grid can be painted. `onPoint(index)` hears of the cell under the pointer or cursor. */
  constructor(root, { label, onPaint, onPoint }) {
    this.#root = root;
    this.#onPaint = onPaint;
    this.#onPoint = onPoint;
    root.classList.add("hand-grid");
    root.classList.toggle("paintable", Boolean(onPaint));
    root.role = "grid";
    root.ariaLabel = label;
    if (onPaint) root.ariaMultiSelectable = true;
    CELL_NAMES.forEach((name, index) => {
      if (index % SIDE === 0) root.appendChild(document.createElement("div")).role = "row";
      const cell = root.lastChild.appendChild(document.createElement("div"));
      cell.role = "gridcell";
      cell.tabIndex = index ? -1 : 0;
      cell.dataset.hand = name;
      cell.classList.toggle("pair", name.length === 2);
      cell.append(name, document.createElement("small"));
      this.#cells.push(cell);
    });
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("lostpointercapture", () => this.#finish());
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", (event) => this.moveCursor(this.#cells.indexOf(event.target)));
    this.clear();
  }

  clear() {
    this.#cells.forEach((_, index) => this.#draw(index, {}));
  }

  /** Weights from 0 to 1. A stroke under way stays on top. Without `figures`, the fill alone shows a weight. */
  showWeights(weights, { figures = true } = {}) {
    this.#figures = figures;
    weights.forEach((weight, index) => this.#weigh(index, this.#stroke?.cells.has(index) ? this.#stroke.weight : weight));
  }

  /** Values from 0 to 1, or null where there is none. Cells with a truthy entry in `marked` are ringed. `figures` replace the percentages. */
  showHeat(values, { middle = 0.5, marked = [], markedAs = "marked", figures, absent = "not possible" } = {}) {
    values.forEach((value, index) => {
      if (value === null) return this.#draw(index, { said: absent });
      const said = `${figures?.[index] ?? `${whole(value)}%`}${marked[index] ? `, ${markedAs}` : ""}`;
      this.#draw(index, { paint: heatColour(value, middle), height: 1, note: figures?.[index] ?? whole(value), said, marked: marked[index] });
    });
  }

  /** `actions` is a list of `{name, colour}`. Each cell has a share for each action, or null, and is as tall as its weight. */
  showActions(actions, shares, weights = []) {
    shares.forEach((mix, index) => {
      if (!mix) return this.#draw(index, { said: "not in the range" });
      let edge = 0;
      const stops = mix.map((share, action) => `${actions[action].colour} ${edge}% ${(edge += 100 * share)}%`);
      const said = mix.flatMap((share, action) => (share ? `${actions[action].name} ${whole(share)}%` : [])).join(", ");
      this.#draw(index, { paint: `linear-gradient(to right, ${stops})`, height: weights[index] ?? 1, said });
    });
  }

  /** Puts a padlock on what is shown. Each cell has the share of it that is locked. */
  markLocked(shares) {
    shares.forEach((share, index) => {
      if (!share) return;
      const [cell, all] = [this.#cells[index], share > 0.999];
      cell.dataset.locked = all ? "all" : "some";
      cell.ariaLabel += all ? ", locked" : ", partly locked";
    });
  }

  #weigh(index, weight) {
    this.#weights[index] = weight;
    const note = this.#figures && weight > 0 && weight < 1 ? times(weight) : "";
    this.#draw(index, { paint: "var(--grid-paint)", height: weight, note, said: `${whole(weight)}%` });
    if (this.#onPaint) this.#cells[index].ariaSelected = weight > 0;
  }

  #draw(index, { paint = "none", height = 0, note = "", said, marked }) {
    const cell = this.#cells[index];
    cell.style.setProperty("--paint", paint);
    cell.style.setProperty("--height", height);
    cell.classList.toggle("filled", height > 0);
    cell.classList.toggle("marked", Boolean(marked));
    delete cell.dataset.locked;
    cell.lastChild.textContent = note;
    cell.ariaLabel = CELL_NAMES[index] + (said ? `, ${said}` : "");
  }

  #cellAt(x, y) {
    const box = this.#root.getBoundingClientRect();
    const [row, column] = [(y - box.top) / box.height, (x - box.left) / box.width].map((part) => Math.floor(part * SIDE));
    return row === clamp(row) && column === clamp(column) ? row * SIDE + column : null;
  }

  #press(event) {
    const index = this.#cellAt(event.clientX, event.clientY);
    if (!this.#onPaint || index === null || event.button || !event.isPrimary) return;
    this.#root.setPointerCapture(event.pointerId);
    this.#begin(index, this.#toggled(index));
    this.#stroke.at = [event.clientX, event.clientY];
  }

  #drag({ clientX, clientY, isPrimary }) {
    const under = this.#cellAt(clientX, clientY);
    if (under !== null) this.#onPoint?.(under);
    if (!this.#stroke || !isPrimary) return;
    // A quick drag skips cells between one event and the next.
    const [x, y] = this.#stroke.at;
    const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 8);
    for (let step = 1; step <= steps; step++) this.#extend(this.#cellAt(x + ((clientX - x) * step) / steps, y + ((clientY - y) * step) / steps));
    this.#stroke.at = [clientX, clientY];
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || this.#stroke) return;
    const from = this.#cursor;
    if (event.key in STEPS) {
      const [down, across] = STEPS[event.key];
      const to = clamp(Math.floor(from / SIDE) + down) * SIDE + clamp((from % SIDE) + across);
      this.#cells[to].focus();
      if (event.shiftKey && this.#onPaint) {
        this.#begin(from, this.brush);
        for (let index = Math.min(from, to); index <= Math.max(from, to); index += down ? SIDE : 1) this.#extend(index);
      }
    } else if (this.#onPaint && [" ", "Enter"].includes(event.key)) this.#begin(from, this.#toggled(from));
    else if (this.#onPaint && ["Delete", "Backspace"].includes(event.key)) this.#begin(from, 0);
    else return;
    event.preventDefault();
    this.#finish();
  }

  /** To the cell that the Tab key comes to. */
  moveCursor(index) {
    this.#cells[this.#cursor].tabIndex = -1;
    this.#cells[(this.#cursor = index)].tabIndex = 0;
    this.#onPoint?.(index);
  }

  #toggled(index) {
    return Math.abs(this.#weights[index] - this.brush) < 1e-6 ? 0 : this.brush;
  }

  #begin(index, weight) {
    this.#stroke = { weight, cells: new Set() };
    this.#extend(index);
  }

  #extend(index) {
    if (index === null) return;
    this.#stroke.cells.add(index);
    this.#weigh(index, this.#stroke.weight);
  }

  #finish() {
    if (!this.#stroke) return;
    const { cells, weight } = this.#stroke;
    this.#stroke = null;
    this.#onPaint([...cells].map((index) => CELL_NAMES[index]), weight);
  }
}
