// Shows a puzzle's spot on the real table. The answers are plain forms.
import { Amounts } from "../table/amounts.js";
import { withRedCards } from "../table/pieces.js";
import { Playback } from "../table/playback.js";
import { story } from "../table/story.js";

const $ = (id) => document.getElementById(id);
const display = JSON.parse($("display").textContent);
const look = () => ({ amounts: new Amounts(display.scene.big_blind, false), speed: "instant" });

new Playback($("stage"), { look }).jump(story(display));
for (const line of document.querySelectorAll(".story li")) line.replaceChildren(...withRedCards(line.textContent));
$("verdict")?.focus();
