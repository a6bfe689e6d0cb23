// Draws a verdict's chart when its numbers are opened. It is in the page already, or is fetched then.
import "../study/terms.js";
import { drawChart } from "./chart.js";
import { inMoney } from "./money.js";

async function read(root) {
  if (!root.dataset.url) return JSON.parse(root.querySelector("script").textContent);
  root.textContent = "Drawing the chart…";
  const response = await fetch(root.dataset.url).catch(() => null);
  return response?.ok ? response.json() : null;
}

// The event doesn't bubble, and a review's cards are replaced as they are graded.
document.addEventListener("toggle", async ({ target }) => {
  const root = target.open && target.querySelector(".own-chart:not(:has(.hand-grid))");
  if (!root) return;
  const grid = await read(root);
  if (grid) drawChart(root, grid, (name) => inMoney(name, root.closest("[data-currency]")?.dataset.currency));
  else root.textContent = "The chart can’t be drawn just now.";
}, true);
