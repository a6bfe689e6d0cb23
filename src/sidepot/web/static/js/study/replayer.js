// Steps through a kept hand on the real table.
import { prefer, preferences } from "../play/preferences.js";
import { Amounts, Money } from "../table/amounts.js";
import { element, withRedCards } from "../table/pieces.js";
import { Playback } from "../table/playback.js";
import { story } from "../table/story.js";
import { wireJotting } from "./jotting.js";

const PAUSE_MS = { relaxed: 1100, fast: 600, instant: 350 };

const $ = (id) => document.getElementById(id);
const { display, watched, currency, marks } = JSON.parse($("replay").textContent);
const hand = story(display);
if (watched) hand.players[hand.viewer].portrait = display.portraits[hand.viewer];
const last = hand.frames.length - 1;
const amounts = () => (currency && !preferences.inBlinds ? new Money(currency) : new Amounts(display.scene.big_blind, preferences.inBlinds));
const playback = new Playback($("stage"), { look: () => ({ amounts: amounts(), speed: preferences.speed }) });
let at = null;
let timer;
let playing = false;

function writeStory() {
  const lines = hand.frames.flatMap((frame, step) => {
    if (!frame.log) return [];
    const button = element("button", "", ...withRedCards(amounts().inText(frame.log)));
    // The frames that follow from an action, such as gathering the bets, have its count of events too.
    const grade = frame.events > hand.frames[step - 1]?.events && marks[frame.events];
    if (grade) button.append(element("span", "grade", grade));
    button.onclick = () => go(step);
    Object.assign(button.dataset, { step, kind: frame.kind });
    return [element("li", "", button)];
  });
  $("story").replaceChildren(...lines);
  $("units").ariaPressed = preferences.inBlinds;
}

function markStory() {
  const lines = [...$("story").querySelectorAll("button")];
  const now = lines.findLast((line) => line.dataset.step <= at);
  for (const line of lines) {
    line.ariaCurrent = line === now ? "step" : null;
    line.classList.toggle("to-come", line.dataset.step > at);
  }
  $("said").textContent = now ? amounts().inText(hand.frames[now.dataset.step].log) : "";
  // Not scrollIntoView, which on a phone would carry the page away from the table.
  if (now) $("story").scrollTop = now.offsetTop - $("story").clientHeight / 2;
}

function go(step, keepPlaying = false) {
  const to = Math.min(Math.max(step, 0), last);
  if (at !== null && to === at + 1) playback.play({ ...hand, frames: hand.frames.slice(0, to + 1) });
  else playback.jump(hand, to);
  at = to;
  playing = keepPlaying && at < last;
  clearTimeout(timer);
  if (playing) timer = setTimeout(() => go(at + 1, true), PAUSE_MS[preferences.speed]);
  $("step").value = at;
  $("back").disabled = at === 0;
  $("next").disabled = at === last;
  $("play").textContent = playing ? "Pause" : at === last ? "Replay" : "Play";
  markStory();
}

/** `?at=N` is the table after N events; otherwise the cards have just been dealt. */
function opening() {
  const events = new URLSearchParams(location.search).get("at") ?? "";
  if (!/^\d+$/.test(events)) return hand.frames.findIndex((frame) => frame.kind === "deal");
  return hand.frames.findLastIndex((frame) => frame.events <= Number(events));
}

$("back").onclick = () => go(at - 1);
$("next").onclick = () => go(at + 1);
$("play").onclick = () => (playing ? go(at) : go((at + 1) % (last + 1), true));
$("step").oninput = ({ target }) => go(Number(target.value));
$("units").onclick = () => {
  prefer({ inBlinds: !preferences.inBlinds });
  writeStory();
  go(at, playing);
};
addEventListener("keydown", (event) => {
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
  if (to === undefined || event.altKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  go(to);
});
wireJotting($("jotting"), $("saved"));
writeStory();
go(opening());
