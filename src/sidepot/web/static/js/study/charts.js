// The charts page. htmx replaces #charts at each step; this keeps the reader's place, and follows a solve.
import { drawChart } from "./chart-grid.js";

const SLOW_MS = 250;
const POLL_MS = 700;

const byId = (id) => document.getElementById(id);
// It rejects when a later press overtakes it, and when the server is away, which `htmx:sendError` reports.
const visit = (address, source) => window.htmx.ajax("GET", address, { source }).catch(() => {});
let slow;
let poll;

function arrive() {
  if (byId("grid")) drawChart(remember);
  const now = byId("strip")?.querySelector(".now") ?? byId("strip")?.lastElementChild;
  if (now) byId("strip").scrollLeft = now.offsetLeft - (byId("strip").clientWidth - now.offsetWidth) / 2;
  keepAsking();
}

function keepAsking() {
  clearTimeout(poll);
  if (!byId("waiting")) return;
  // A new page would wipe what is being chosen or typed.
  const choosing = () => !byId("own-table").hidden || document.activeElement.matches("[data-picker]");
  poll = setTimeout(() => (choosing() ? keepAsking() : visit(byId("waiting").dataset.address, byId("waiting"))), POLL_MS);
}

/** Puts the hand or the view in the address. */
function remember(name, value) {
  const address = new URL(location);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(history.state, "", address.href.replaceAll("%2C", ","));
}

function working(busy) {
  clearTimeout(slow);
  byId("frame").dataset.state = busy ? "working" : "ready";
  byId("loading").hidden = true;
  if (busy) slow = setTimeout(() => Object.assign(byId("loading"), { textContent: "Solving…", hidden: false }), SLOW_MS);
}

addEventListener("change", ({ target }) => {
  if (target.matches("[data-picker]")) visit(target.value, target);
  if (target.id !== "seats") return;
  for (const stacks of document.querySelectorAll("[data-seats]")) stacks.hidden = stacks.disabled = stacks.dataset.seats !== target.value;
});
addEventListener("click", ({ target }) => {
  if (target.id !== "more") return;
  byId("own-table").hidden = !byId("own-table").hidden;
  target.ariaExpanded = !byId("own-table").hidden;
});

addEventListener("htmx:configRequest", ({ detail }) => {
  const hand = byId("charts").dataset.hand;
  if (hand && detail.elt.id !== "waiting") detail.parameters.hand = hand;
});
addEventListener("htmx:beforeSend", ({ detail }) => detail.elt.id === "waiting" || (clearTimeout(poll), working(true)));
addEventListener("htmx:beforeSwap", ({ detail }) => {
  working(false);
  byId("offline").hidden = true;
  if (detail.xhr.status === 422) Object.assign(detail, { shouldSwap: true, isError: false });
  else if (detail.isError) location.assign(detail.xhr.responseURL); // the whole page says why
});
addEventListener("htmx:afterSwap", () => {
  arrive();
  if (document.activeElement === document.body) byId("prompt")?.focus({ preventScroll: true });
  else byId("news").textContent = byId("prompt")?.textContent ?? "";
});
addEventListener("htmx:sendError", () => {
  working(false);
  byId("offline").hidden = false;
  keepAsking();
});

arrive();
