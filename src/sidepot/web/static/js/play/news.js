// Rebuys, players who are out and rising stakes, told again as the next hand is dealt: the last one's end may have been skipped.
import { element } from "../table/pieces.js";

const SHOWN_MS = 5000;

const banner = document.getElementById("news");
let timer;

export function showNews(lines) {
  banner.hidden = !lines.length;
  banner.textContent = lines.join(" ");
  document.getElementById("announcer").append(...lines.map((line) => element("p", "", line)));
  clearTimeout(timer);
  timer = setTimeout(() => (banner.hidden = true), SHOWN_MS);
}
