// Plays a lesson's hand on the real table, from where the page before left it. The answers are plain forms.
import { preferences } from "../play/preferences.js";
import { Amounts } from "../table/amounts.js";
import { element, withRedCards } from "../table/pieces.js";
import { Playback } from "../table/playback.js";
import { story } from "../table/story.js";
import "./terms.js";

const PATIENCE_MS = 600;
const $ = (id) => document.getElementById(id);

function playTable(display) {
  const hand = story(display);
  const speed = preferences.speed === "instant" ? "instant" : "fast";
  const playback = new Playback($("stage"), { look: () => ({ amounts: new Amounts(display.scene.big_blind, false), speed }) });
  playback.jump(hand, display.start);
  playback.play(hand);
}

if ($("display")) playTable(JSON.parse($("display").textContent));
for (const line of document.querySelectorAll(".story li, .answers button")) {
  line.replaceChildren(element("span", "", ...withRedCards(line.textContent)));
}
document.querySelector(".answers")?.addEventListener("submit", () => {
  setTimeout(() => (document.querySelector(".judging").textContent = "The coach is working it out…"), PATIENCE_MS);
});
$("verdict")?.focus({ preventScroll: true });
