// A preflop chart's grid, the hand that is pointed at, and the range as text.
import { CELL_NAMES, Grid } from "../grid.js";
import { element } from "../table/pieces.js";

const TRACE = 0.005; // a hand with less weight is not in the range

const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;
const signed = (value, digits) => value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "exceptZero" }).replace("-", "−");
const brief = (value) => (Math.abs(value) < 999.5 ? value.toFixed(Math.abs(value) < 9.95 ? 1 : 0) : value.toLocaleString("en", { notation: "compact" })).replace(/^-0\.0$/, "0.0").replace("-", "−");
const row = (tag, first, ...rest) => element("tr", "", element("th", "", first), ...rest.map((fact) => element(tag, "", fact)));

/** `remember(name, value)` hears of the chosen hand and view. */
export function drawChart(remember) {
  const [page, chart] = [byId("charts"), JSON.parse(byId("grid-data").textContent)];
  const unit = "prizes" in page.dataset ? "prize money" : "big blinds";
  const digits = "prizes" in page.dataset && Math.max(...(chart.values?.flat() ?? [])) < 0.5 ? 4 : 2; // prizes may be shares of 1
  const grid = new Grid(byId("grid"), { label: "Hands", onPoint: drawHand });
  const cells = [...byId("grid").querySelectorAll("[data-hand]")];
  const chosen = () => Math.max(0, CELL_NAMES.indexOf(page.dataset.hand));
  const view = () => byId("views").querySelector(":checked").value;

  function drawGrid() {
    const { title, size, text } = chart.ranges[view()] ?? chart.ranges[""];
    byId("range-title").textContent = title;
    byId("range-size").textContent = size;
    byId("range-text").value = text;
    byId("key").textContent = paint();
  }

  /** Gives the key to what it painted. */
  function paint() {
    if (chart.held) {
      grid.showWeights(chart.held[view()].map((weight) => (weight < TRACE ? 0 : weight)));
      return "The fuller a square, the more of that hand comes this way.";
    }
    const inRange = (facts) => facts.map((fact, index) => (chart.weights[index] < TRACE ? null : fact));
    const nth = chart.actions.findIndex(({ key }) => key === view());
    if (nth >= 0) {
      const odds = chart.odds.map((mix) => mix[nth]);
      grid.showHeat(inRange(odds), { middle: 0, absent: "not in the range" });
      return "How often each hand does this, in percent.";
    }
    if (view() === "value") {
      const values = chart.values.map((each) => Math.max(...each));
      const most = Math.max(...values) || 1;
      grid.showHeat(inRange(values.map((value) => Math.sqrt(Math.max(0, value) / most))), { middle: 0, absent: "not in the range", figures: values.map(brief) });
      return `What each hand’s best action adds to folding, in ${unit}.`;
    }
    grid.showActions(chart.actions, inRange(chart.odds), chart.weights);
    return "Squares are split by action, in the order above. The fuller, the more of that hand comes this way.";
  }

  function drawHand(index) {
    byId("hand-title").textContent = CELL_NAMES[index];
    const [head, rows] = chart.held ? heldRows(index) : actionRows(index);
    byId("hand").replaceChildren(element("thead", "", head), element("tbody", "", ...rows));
  }

  function heldRows(index) {
    return [row("th", "Seat", "Comes this way"), Object.entries(chart.held).map(([position, weights]) => row("td", position, percent(weights[index])))];
  }

  function actionRows(index) {
    const weight = chart.weights[index];
    byId("hand-note").textContent = weight < TRACE ? "Sound play doesn’t bring it here. If it came:" : weight < 1 - TRACE ? `${percent(weight)} of it comes this way.` : "";
    const rows = chart.actions.map(({ name, colour }, nth) => {
      const [bar, odds] = [element("span"), chart.odds[index][nth]];
      Object.assign(bar.style, { width: percent(odds), background: colour });
      return row("td", name, element("div", "mix", bar), percent(odds), signed(chart.values[index][nth], digits));
    });
    const head = row("th", "Action", "How often", "prizes" in page.dataset ? "Value, in prizes" : "Value, in bb");
    head.children[1].colSpan = 2;
    return [head, rows];
  }

  function mark() {
    for (const cell of cells) cell.ariaSelected = cell.dataset.hand === page.dataset.hand;
  }

  byId("grid").addEventListener("focusin", ({ target }) => {
    remember("hand", (page.dataset.hand = target.dataset.hand));
    mark();
  });
  byId("grid").addEventListener("pointerleave", () => drawHand(chosen()));
  byId("views").addEventListener("change", () => {
    remember("show", view());
    drawGrid();
  });
  byId("copy").addEventListener("click", copyRange);

  const asked = new URLSearchParams(location.search).get("show");
  for (const choice of byId("views").querySelectorAll("input")) choice.checked ||= choice.value === asked;
  grid.moveCursor(chosen());
  mark();
  drawGrid();
}

async function copyRange({ target }) {
  try {
    await navigator.clipboard.writeText(byId("range-text").value);
  } catch {
    // Over plain HTTP on a network, browsers keep the clipboard shut.
    return prompt("Copy this range", byId("range-text").value);
  }
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = "Copy"), 1800);
}
