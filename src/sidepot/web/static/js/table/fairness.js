// The deal check in the table's top bar: a verdict in a few words, the details on a press, and an alarm.
import { card, element, sprite } from "./pieces.js";
import { Witness } from "./witness.js";

const STATES = {
  sealed: { long: "Deck sealed", short: "Sealed" },
  checked: { long: "Deal checked", short: "Checked" },
  late: { long: "Partly checked", short: "Partly" },
  failed: { long: "Deal check failed", short: "Failed" },
};
const SINCE = {
  before: "This browser got the deck’s fingerprint before the hand was dealt.",
  during: "This browser got the deck’s fingerprint once the cards were out, as in any first hand, so the check covers the hand from then on.",
  after: "But this browser first saw the deck’s fingerprint after the hand, so it can’t tell that the deck was fixed beforehand.",
};
const LIMITS = "The check shows that the deck was fixed and dealt in order. It can’t show that the shuffle was random, or that nobody looked.";
const PLAIN_HTTP = "This page came over plain HTTP, where the browser withholds its own SHA-256, so the page used its own code for it. Anyone on the network could have altered the page, and this check with it.";

function stateOf({ failures, over, since }) {
  if (Object.keys(failures).length) return "failed";
  if (!over) return "sealed";
  return since === "after" ? "late" : "checked";
}

function summary({ over, rows, since, number, failures }) {
  if (failures[number]) return "The cards can’t be shown to come from the sealed deck. Tell whoever runs this room.";
  if (!over) return `The order of all 52 cards is fixed. When the hand ends, your browser checks every card that you saw. ${SINCE[since]}`;
  return `All ${new Set(rows.map((row) => row.card)).size} cards that you saw came from the sealed deck, each from its proper place. No other card was opened. ${SINCE[since]}`;
}

function fingerprint(title, commitment) {
  return commitment ? [element("h3", "", title), element("code", "", commitment)] : [];
}

function openedCards(rows) {
  const line = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const lines = rows.map((row) =>
    line("td", [card(row.card), row.to, String(row.place ?? "–"), element("code", "", row.salt ?? "–"), row.sound ? "Right" : element("strong", "wrong", "Wrong")]),
  );
  const head = element("thead", "", line("th", ["Card", "To", "Place", "Salt", "Check"]));
  return rows.length ? [element("h3", "", "Cards opened (the top of the deck is place 0)"), element("table", "", head, element("tbody", "", ...lines))] : [];
}

function details(verdict) {
  const faults = Object.entries(verdict.failures).flatMap(([number, texts]) => texts.map((text) => element("li", "", `Hand ${number}: ${text}`)));
  return [
    ...(faults.length ? [element("ul", "wrong", ...faults)] : []),
    element("p", "", `Hand ${verdict.number}: ${summary(verdict)}`),
    ...fingerprint("This deck’s fingerprint (its commitment)", verdict.commitment),
    ...fingerprint("The next deck’s, before it is dealt", verdict.next),
    ...openedCards(verdict.rows),
    element("p", "muted", LIMITS),
    ...(crypto.subtle ? [] : [element("p", "muted", PLAIN_HTTP)]),
  ];
}

export function mountFairness(holder) {
  const witness = new Witness(location.pathname);
  const button = Object.assign(element("button", "button quiet fairness"), { type: "button", hidden: true, ariaHasPopup: "dialog" });
  const [title, body, close] = [element("h2"), element("div"), element("button", "button", "Close")];
  const dialog = element("dialog", "deal-check", Object.assign(element("form", "", title, close), { method: "dialog" }), body);
  dialog.ariaLabel = "The deal check";
  // The table's keys must not play a hand that is hidden behind this.
  dialog.onkeydown = (event) => event.stopPropagation();
  button.onclick = () => dialog.showModal();
  holder.replaceChildren(button);
  document.body.append(dialog);
  let shouted = "";
  let queue = Promise.resolve();

  function draw(verdict) {
    const state = stateOf(verdict);
    const { long, short } = STATES[state];
    const coming = verdict.over ? verdict.next : verdict.commitment;
    const code = coming && state !== "failed" ? `${verdict.over ? "next " : ""}${coming.slice(0, 8)}` : "";
    const words = element("span", "long", long, element("small", "", code));
    button.replaceChildren(sprite(`shields.svg#${state}`, 24, 24, "icon"), words, element("span", "short", short));
    Object.assign(button, { hidden: false, ariaLabel: `${long}: show details`, title: `${long}. Press for details.` });
    button.dataset.state = dialog.dataset.state = state;
    title.textContent = long;
    body.replaceChildren(...details(verdict));
    dialog.role = state === "failed" ? "alertdialog" : "dialog";
    const complaint = `${verdict.number} ${verdict.faults}`;
    if (!verdict.faults.length || complaint === shouted) return;
    shouted = complaint;
    if (!dialog.open) dialog.showModal();
  }

  // In turn, so that a hand's end is judged before the next hand's start.
  const update = (display) => (queue = queue.then(() => witness.see(display)).then(draw).catch(reportError));
  document.addEventListener("handcleared", ({ detail }) => detail.scene.deal_order.length && update(detail));
  return { update };
}
