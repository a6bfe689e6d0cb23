// Rebuys, players who are out and rising stakes, told again as the next hand is dealt: the last one's end may have been skipped.
const SHOWN_MS = 5000;

const banner = document.getElementById("news");
let timer;

export function showNews(lines) {
  banner.hidden = !lines.length;
  banner.textContent = lines.join(" ");
  clearTimeout(timer);
  timer = setTimeout(() => (banner.hidden = true), SHOWN_MS);
}
