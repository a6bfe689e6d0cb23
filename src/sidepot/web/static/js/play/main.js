// A game in progress: joins the server, the table and the controls.
import { Amounts } from "../table/amounts.js";
import { mountFairness } from "../table/fairness.js";
import { Playback } from "../table/playback.js";
import { story } from "../table/story.js";
import { Coach } from "./coach.js";
import { announce, writeLog } from "./commentary.js";
import { Controls } from "./controls.js";
import { Gone, Refusal } from "./dealer.js";
import { showNews } from "./news.js";
import { wireOpponents } from "./opponents.js";
import { dealerFor, notify, writeStakes } from "./page.js";
import { preferences } from "./preferences.js";
import { wireSaving } from "./saving.js";
import { sound } from "./sounds.js";
import { wireToolbar } from "./toolbar.js";

const $ = (id) => document.getElementById(id);

const SLOW_MS = 1500; // for an answer, as when Nash solves a street

let table = JSON.parse($("table").textContent);
let sending = false;
let lastNews = []; // of the hand before this one
let turn = 0; // counts the tables shown, so that only the newest is offered

const amounts = () => new Amounts(table.big_blind, preferences.inBlinds);
const dealer = dealerFor(table.id);
const controls = new Controls({
  onMove: (move) => send(() => dealer.act(table.version, move)),
  onNext: () => send(() => dealer.deal(table.version)),
});
const coach = $("coach") && new Coach(amounts);
const fairness = mountFairness($("fairness"));
const playback = new Playback($("stage"), {
  look: () => ({ speed: preferences.speed, amounts: amounts() }),
  onCard: () => sound("card"),
  onFrame(frame, live) {
    drawLog();
    if (!live) return;
    announce(frame, table.seat, amounts(), preferences.speed !== "instant" || frame === playback.hand.frames.at(-1));
    if (sending) return;
    const folded = frame.seats[table.seat].folded && table.hand_over && !table.game_over;
    controls.wait(folded ? "You folded. Watch the hand play out, or skip it." : meanwhile(frame), folded);
  },
});

function meanwhile({ actor, kind }) {
  if (actor !== null && actor !== table.seat) return `Waiting for ${table.seats[actor].name}…`;
  return { show: "Showdown", muck: "Showdown", award: "Paying the pot…" }[kind] ?? "Dealing…";
}

function drawLog() {
  const { frames, display } = playback.hand;
  const told = frames.slice(0, playback.shown + 1);
  writeLog(lastNews, told, told.length === frames.length ? display.scene.news : [], amounts());
}

function drawStakes() {
  writeStakes(table);
  controls.count(table.big_blind, amounts());
}

function offer() {
  fairness.update(table.display);
  controls.offer(table.display.scene, amounts());
  coach?.turn(true);
  $("review-hand").href = `${$("review-game").href}/${table.hand}`;
}

async function show(next) {
  const mine = ++turn;
  if (next.hand !== table.hand) {
    lastNews = table.display.scene.news;
    showNews(lastNews);
  }
  table = next;
  coach?.follow(table);
  drawStakes();
  await playback.play(story(table.display));
  await controls.rested;
  if (mine !== turn || sending) return;
  offer();
  if (table.legal) sound("turn");
}

function end(why) {
  playback.jump(playback.hand); // or its last frames would put the controls back to waiting
  controls.end(why);
  document.querySelector(".reviews").hidden = true;
}

function rivals() {
  const { chairs } = table.display.scene;
  return table.seats.filter((seat, chair) => seat.bot && (seat.stack || chairs[chair].rebuy));
}

async function send(request) {
  if (sending) return;
  sending = true;
  controls.rest();
  coach?.turn(false);
  controls.wait("One moment…", table.hand_over);
  const slow = setTimeout(() => controls.wait("Your opponents are thinking…", table.hand_over), SLOW_MS);
  let next = table;
  try {
    next = await request();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Gone) return end(error.message);
    notify(`That didn’t go through: ${error.message}.`);
  } finally {
    clearTimeout(slow);
    sending = false;
  }
  await show(next);
}

if ($("save")) wireSaving(() => `${table.display.scene.game_name}, hand ${table.hand}`);
if ($("change")) wireOpponents(rivals, (bots) => send(() => dealer.deal(table.version, bots)));
wireToolbar(() => {
  drawStakes();
  playback.redraw();
  coach?.refresh();
  drawLog();
});

// A new table is dealt before the player's eyes; a reload returns to the moment it left.
if (location.hash === "#deal") {
  history.replaceState(null, "", location.pathname);
  show(table);
} else {
  drawStakes();
  coach?.follow(table);
  playback.jump(story(table.display));
  offer();
}
