// Shows how a solve is doing, and loads the page again when it ends.
import { byId, call, page } from "./calling.js";

const SLOWEST_MS = 1000;

function doing({ stage, stopping, iterations, exploitability }) {
  if (stopping) return "Stopping. What it has so far will be kept.";
  if (stage === "waiting") return "Waiting for the solver, which takes one spot at a time.";
  if (!iterations) return "Getting ready. The first solve on a new install takes up to a minute longer.";
  return `Iteration ${iterations}${exploitability === null ? "" : `: within ${exploitability.toFixed(2)}% of the pot of perfect play`}.`;
}

for (let pause = 150; ; pause = Math.min(pause * 1.2, SLOWEST_MS)) {
  const { value, trouble, status } = await call(page.dataset.url);
  if (status < 500 || ["done", "failed"].includes(value?.stage)) break;
  byId("doing").textContent = trouble ?? doing(value);
  if (value?.iterations) {
    byId("progress").value = value.share;
    byId("stop").textContent = "Stop, and keep what it has";
  }
  await new Promise((resume) => setTimeout(resume, pause));
}
location.reload();
