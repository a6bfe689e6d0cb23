// Steps through the demo hand on the real table, a frame at a time.
import { Amounts } from "./table/amounts.js";
import { Playback } from "./table/playback.js";
import { story } from "./table/story.js";

const PAUSE_MS = 1500;
const MS_PER_LETTER = 45;

const $ = (id) => document.getElementById(id);
const { display, steps } = JSON.parse($("demo").textContent);
const hand = story(display);
const last = steps.length - 1;
const playback = new Playback($("stage"), { look: () => ({ amounts: new Amounts(display.scene.big_blind, false), speed: "relaxed" }) });
let at = 0;
let timer;
let playing = false;

function go(step, keepPlaying = false) {
  const to = Math.min(Math.max(step, 0), last);
  if (to === at + 1) playback.play({ ...hand, frames: hand.frames.slice(0, to + 1) });
  else playback.jump(hand, to);
  at = to;
  playing = keepPlaying && at < last;
  clearTimeout(timer);
  if (playing) timer = setTimeout(() => go(at + 1, true), PAUSE_MS + MS_PER_LETTER * steps[at].note.length);
  $("title").textContent = steps[at].title;
  $("note").textContent = steps[at].note;
  $("count").textContent = `${at + 1} of ${steps.length}`;
  $("step").value = at + 1;
  $("back").disabled = at === 0;
  $("play").textContent = playing ? "Pause" : at === last ? "Replay" : "Play";
  $("next").hidden = at === last;
  $("try").hidden = at < last;
}

$("back").onclick = () => go(at - 1);
$("next").onclick = () => go(at + 1);
$("play").onclick = () => (playing ? go(at) : go((at + 1) % steps.length, true));
$("step").oninput = ({ target }) => go(target.value - 1);
addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && event.target !== $("step") && !event.altKey && !event.metaKey) go(at + way);
});
go(0);
