// The hint in the coach's sheet: what sound play does, one reason, one bar, and the numbers behind a press.
import { drawChart } from "../review/chart.js";
import { withTerms } from "../study/terms.js";
import { element } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);

/** `start` and `width` are percentages. */
export function gauge(start, width, loses = false) {
  const fill = element("i", loses ? "loses" : "");
  Object.assign(fill.style, { marginLeft: `${start}%`, width: `${Math.max(width, 0.8)}%` });
  return element("td", "gauge", fill);
}

export function row(title, ...cells) {
  return element("tr", "", Object.assign(element("th", "", ...title), { scope: "row" }), ...cells);
}

function toned(node, tone) {
  node.dataset.tone = tone;
  return node;
}

function drawValues(table, rows, label) {
  const lines = rows.map(({ label: name, mark, start, width, loses, value, error }) => {
    const figure = element("td", "", value, error && element("small", "muted", ` ${error}`));
    const line = row([label(name), " ", mark && element("small", "", mark)], gauge(start, Number(width), loses), figure);
    line.classList.toggle("best", Boolean(mark));
    return line;
  });
  table.tBodies[0].replaceChildren(...lines);
}

function drawMix(mix, label) {
  const parts = mix.map(({ tone, percent }) => {
    const part = toned(element("i"), tone);
    part.style.width = `${percent}%`;
    return part;
  });
  $("mix-bar").replaceChildren(...parts);
  $("mix-key").replaceChildren(...mix.map((part) => toned(element("li", "", `${label(part.label)} `, element("b", "", `${part.percent}%`)), part.tone)));
}

/** The reason, and a link to the lesson on its idea. */
function withLesson({ passages, idea, lesson_url: href }) {
  return [...withTerms(passages), " ", Object.assign(element("a", "idea", idea), { href, target: "_blank", title: "The lesson on this" })];
}

/** `hint` is the answer, `{refusal}`, `{waiting}` with any word on why, or null. */
export function drawHint(hint, amounts) {
  const { best, why, tip, against, caveats, display, refusal, waiting } = hint ?? {};
  const label = (text) => text.replace(/^(Call|Bet|Raise to|All-in) ([\d,]+)$/, (_, verb, chips) => `${verb} ${amounts.show(Number(chips.replaceAll(",", "")))}`);
  $("ask-hint").hidden = Boolean(best);
  $("ask-hint").ariaDisabled = waiting !== undefined;
  $("ask-hint").textContent = waiting === undefined ? "Give me a hint" : "Thinking…";
  $("advice").hidden = !best && !refusal && !waiting;
  $("best").textContent = best ? label(best.label) : "";
  $("why").replaceChildren(...(display?.idea ? withLesson(display) : [why ?? refusal ?? waiting ?? ""]));
  $("hinted").hidden = !best;
  if (!best) return;
  $("tip").hidden = !tip;
  $("tip").replaceChildren(element("strong", "", "A read. "), tip);
  drawMix(display.mix, label);
  $("numbers-title").textContent = display.grid ? "The chart and the numbers" : "The numbers";
  $("own-chart").hidden = !display.grid;
  if (display.grid) drawChart($("own-chart"), display.grid, label);
  drawValues($("values"), display.rows, label);
  $("hint-caveats").textContent = caveats.join(" ");
  $("against").hidden = !against;
  drawValues($("against-values"), display.against_rows, label);
  $("against-why").textContent = against?.why ?? "";
  $("against-caveats").textContent = against?.caveats.join(" ") ?? "";
  $("to-chart").hidden = !display.chart_url;
  $("to-chart").href = display.chart_url;
  $("to-solver").hidden = !display.heads_up;
}
