// The optional statistics at each seat. They are fetched again whenever the table is laid for a new hand.
import { element } from "../table/pieces.js";
import { prefer, preferences } from "./preferences.js";

const ON_THE_BADGE = { VPIP: "Plays", PFR: "Raises" }; // the rest are a press away
const stage = document.getElementById("stage");
const choice = document.getElementById("seat-statistics");
const details = document.body.appendChild(element("dialog", "seat-details"));
let asked = 0;

const percent = (figure) => (figure.percent === null ? "–" : `${Math.round(figure.percent)}`);
const hands = (chair) => `${chair.hands.toLocaleString("en-US")} hand${chair.hands === 1 ? "" : "s"}`;

function explain(chair) {
  const rows = chair.figures.map((figure) => {
    const meaning = element("th", "", figure.title, element("small", "", figure.meaning));
    const share = figure.percent === null ? ["–"] : [`${percent(figure)}%`, element("small", "", `of ${figure.chances.toLocaleString("en-US")}`)];
    return element("tr", figure.thin ? "thin" : "", meaning, element("td", "", ...share));
  });
  const more = Object.assign(element("a", "button", chair.own ? "Your progress" : "Your note"), { href: chair.page });
  const close = Object.assign(element("button", "button gold", "Close"), { autofocus: true, onclick: () => details.close() });
  details.ariaLabel = `Statistics of ${chair.name}`;
  details.replaceChildren(
    element("h2", "", chair.name, " ", element("small", "", hands(chair))),
    ...(chair.note ? [element("p", "", chair.note)] : []),
    element("table", "", ...rows),
    element("div", "", more, close),
  );
  details.showModal();
}

function badge(chair) {
  const line = (figure) => element("span", "", ON_THE_BADGE[figure.name], element("b", figure.thin ? "thin" : "", figure.percent === null ? "–" : `${percent(figure)}%`));
  const lines = chair.hands ? chair.figures.filter((figure) => figure.name in ON_THE_BADGE).map(line) : ["New"];
  const node = element("button", "habits", ...lines);
  node.title = `${hands(chair)}: ${chair.figures.map((figure) => `${figure.name} ${percent(figure)}`).join(", ")}`;
  node.ariaLabel = `Statistics of ${chair.name}, ${node.title}`;
  node.onclick = () => explain(chair);
  return node;
}

async function draw() {
  const turn = ++asked;
  for (const old of stage.querySelectorAll(".habits")) old.remove();
  if (preferences.statistics !== "on" || !stage.firstChild) return;
  // The game goes on without them if the server can't be reached.
  const answer = await fetch(choice.dataset.url).then((reply) => reply.json()).catch(() => null);
  if (turn !== asked || !answer?.chairs) return;
  stage.querySelectorAll(".seat").forEach((seat, at) => answer.chairs[at].name && seat.append(badge(answer.chairs[at])));
}

choice.querySelector(`[value="${preferences.statistics === "on" ? "on" : "off"}"]`).checked = true;
choice.addEventListener("change", ({ target }) => {
  prefer({ statistics: target.value });
  draw();
});
new MutationObserver(draw).observe(stage, { childList: true });
draw();
