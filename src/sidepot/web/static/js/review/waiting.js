// While the coach is grading, fetches the review again.
import { showMoney } from "./money.js";

const FIRST_MS = 500;
const SLOWEST_MS = 3000;

const part = (page) => page.getElementById("graded");

showMoney();
for (let pause = FIRST_MS; part(document).dataset.waiting !== "0"; pause = Math.min(pause * 1.3, SLOWEST_MS)) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  // Never from under someone who is reading an answer.
  if (document.hidden || part(document).querySelector("details[open]")) continue;
  const response = await fetch(location.pathname).catch(() => null);
  if (!response || response.status >= 500) continue;
  const fresh = part(new DOMParser().parseFromString(await response.text(), "text/html"));
  if (!fresh) {
    location.reload(); // which says why
    break;
  }
  if (fresh.dataset.waiting !== part(document).dataset.waiting) part(document).replaceWith(fresh);
  showMoney();
}
