// htmx replaces the report as flops come in. This keeps what the reader was doing, and says when it fails.
import { amount } from "./solver/amounts.js";

const byId = (id) => document.getElementById(id);
let scrolled = 0;

const choosing = () => document.activeElement === byId("only") && CSS.supports("selector(:open)") && byId("only").matches(":open");

addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (choosing() && !detail.requestConfig.triggeringEvent) detail.shouldSwap = false; // the next poll brings it again
  scrolled = byId("sideways")?.scrollLeft ?? 0;
});
addEventListener("htmx:afterSwap", () => {
  byId("sideways")?.scrollTo({ left: scrolled });
  for (const data of byId("report").querySelectorAll("data[data-currency]")) data.textContent = amount(Number(data.value), data.dataset.currency);
});
addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  byId("trouble").hidden = detail.xhr.status < 429;
  if ([403, 404].includes(detail.xhr.status)) location.reload(); // the whole page says why
});
for (const type of ["htmx:sendError", "htmx:timeout"]) addEventListener(type, () => (byId("trouble").hidden = false));
