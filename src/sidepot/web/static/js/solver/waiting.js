// Shows how a solve is doing, and loads the page again when it ends.
import { byId, page } from "./calling.js";
import { doing, follow } from "./progress.js";

await follow(page.dataset.url, ({ value, trouble }) => {
  byId("doing").textContent = trouble ?? doing(value);
  if (!value?.iterations) return;
  byId("progress").value = value.share;
  byId("stop").textContent = "Stop, and keep what it has";
});
location.reload();
