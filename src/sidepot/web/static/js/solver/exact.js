// On a quick solution's page: offers the exact solve, and follows it while the quick answer stays readable.
import { byId, call, page, say } from "./calling.js";
import { doing, follow } from "./progress.js";

const panel = byId("exact");
const show = (part) => panel.querySelectorAll("[data-part]").forEach((one) => (one.hidden = one.dataset.part !== part));
let url;

async function ask(body) {
  const { value, trouble } = await call(panel.dataset.url, body);
  if (value?.id) return watch(value.id);
  show(value?.why_not ? "refused" : "offer");
  byId("why-not").textContent = value?.why_not ?? "";
  say("exact-news", trouble);
}

async function watch(id) {
  url = `${page.dataset.solvesUrl}/${id}`;
  const { value, trouble } = await follow(url, (now) => {
    show("busy");
    say("exact-news", now.trouble ?? doing(now.value));
    if (now.value?.iterations) byId("exact-progress").value = now.value.share;
  });
  const done = value?.stage === "done";
  show(done ? "done" : "offer");
  say("exact-news", done ? `The exact solution ${value.note ? "stopped short, and can be opened" : "is ready"}.` : (trouble ?? `It was not solved: ${value.note}.`));
  byId("exact-open").href = id + location.hash;
}

byId("exact-start").addEventListener("click", () => {
  show("busy");
  byId("exact-progress").removeAttribute("value");
  url = null;
  ask(new URLSearchParams());
});
byId("exact-stop").addEventListener("click", () => url && call(`${url}/stop`, {}));
// The exact solution opens at the line that is being read.
byId("exact-open").addEventListener("click", ({ target }) => (target.hash = location.hash));
await ask();
