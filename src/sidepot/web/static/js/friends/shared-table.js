// Any table of several people, with friends or in a tournament: joins the socket, the table and the controls.
import "../dialogs.js";
import { Coach } from "../play/coach.js";
import { announce, writeLog } from "../play/commentary.js";
import { Controls } from "../play/controls.js";
import { Barred, Gone, Refusal, sentence } from "../play/dealer.js";
import { dealerFor, notify, writeStakes } from "../play/page.js";
import { preferences } from "../play/preferences.js";
import { sound } from "../play/sounds.js";
import { wireToolbar } from "../play/toolbar.js";
import { Amounts } from "../table/amounts.js";
import { mountFairness } from "../table/fairness.js";
import { Playback } from "../table/playback.js";
import { callToTurn } from "./alerts.js";
import { Chat } from "./chat.js";
import { Line } from "./line.js";
import { drawAhead, drawOffers } from "./offers.js";
import { TurnClock, sharedStory } from "./seats.js";

const $ = (id) => document.getElementById(id);
const REFUSAL_MS = 5000;

export let table = JSON.parse($("table").textContent);
let playing = Promise.resolve(); // the frames that are being shown
let caughtUp = true;
let offered = null; // the turn that the controls are set for, so that a line of chat resets no bet
let moving = false;
let shutOut = false;
let kind = null; // see `open`
let lastResult = []; // of the hand before this one, for whoever looked away

const amounts = () => new Amounts(table.big_blind, preferences.inBlinds);
export const dealer = dealerFor(table.id);
export const command = (body) => send(() => dealer.command(body));
const controls = new Controls({ onMove: move, onNext() {} });
const coach = $("coach") && new Coach(amounts); // ranked play has none
const fairness = mountFairness($("fairness"));
const chat = new Chat(command);
const clock = new TurnClock(() => sound("alert"));
const playback = new Playback($("stage"), {
  look: () => ({ speed: preferences.speed, amounts: amounts() }),
  onCard: () => sound("card"),
  onFrame(frame, live) {
    drawLog();
    clock.draw();
    if (live) announce(frame, table.seat, amounts(), !document.hidden);
  },
});

const review = () => window.open(`${$("offers").dataset.review}/${table.you.latest_hand}`);
const press = (what) => (typeof what === "string" ? { review, ...kind.presses }[what]() : command(what));

function drawLog() {
  writeLog(lastResult.map((line) => amounts().inText(line)), playback.hand.frames.slice(0, playback.shown + 1), [], amounts());
}

function drawStakes() {
  writeStakes(table);
  controls.count(table.big_blind, amounts());
}

function drawControls() {
  if (shutOut) return;
  drawAhead(table, amounts(), press);
  if (table.legal && caughtUp && !moving) return offerTurn();
  offered = null;
  const { prompt, buttons } = kind.offersFor(table, amounts());
  // Nothing is told before the cards that tell it are out.
  const early = moving || (!caughtUp && (table.hand_over || table.legal));
  controls.wait(early ? "One moment…" : prompt);
  drawOffers(early ? [] : buttons, press);
  coach?.follow({ ...table, legal: null });
}

function offerTurn() {
  // The cards to be thrown away are marked on the felt, which is laid again when someone comes or goes.
  const turn = `${table.turn.since} ${table.legal.kind === "discard" && playback.hand.seating}`;
  if (offered === turn) return;
  offered = turn;
  drawOffers([], press);
  controls.offer(table.display.scene, amounts());
  coach?.follow(table.you.coached ? table : { ...table, legal: null });
  coach?.turn(true);
  sound("turn");
}

function drawFelt(atOnce) {
  const [hand, shown] = [sharedStory(table), playback.hand];
  if (shown && !shown.idle && hand.number !== shown.number) {
    lastResult = shown.frames.filter(({ kind }) => kind === "award").map(({ log }, nth) => (nth ? log : `Last hand: ${log}`));
  }
  if (atOnce) {
    playback.jump(hand);
    playing = Promise.resolve();
  } else if (hand.number !== shown.number || hand.frames.length !== shown.frames.length || hand.seating !== shown.seating) {
    caughtUp = false;
    playing = playback.play(hand);
  }
}

/** After a time away it goes `atOnce` to the present, with no replay. */
async function show(next, atOnce = false) {
  table = next;
  if (!offered || !table.legal) drawStakes();
  drawFelt(atOnce);
  clock.follow(table);
  callToTurn(table);
  chat.draw(table, table.hand_over && !caughtUp);
  kind.draw(table);
  drawControls();
  await playing;
  await controls.rested;
  if (next !== table) return;
  caughtUp = true;
  chat.draw(table);
  if (table.display.proof) fairness.update(table.display);
  drawControls();
  kind.onShown?.(table);
  document.querySelector(".play").dataset.version = table.version;
}

function take(next, atOnce) {
  if (next.version > table.version) show(next, atOnce);
  else if (next.version === table.version) clock.follow(next);
}

async function move(choice) {
  if (moving) return;
  moving = true;
  controls.rest();
  drawControls();
  await send(() => dealer.act(table.version, choice));
  await controls.rested;
  moving = false;
  drawControls();
}

export async function send(request) {
  try {
    take(await request());
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const words = `That didn’t go through: ${error.message}.`;
    notify(words);
    setTimeout(() => $("notice").textContent === words && notify(""), REFUSAL_MS);
    return false;
  }
}

async function catchUp() {
  try {
    take(await dealer.look(), true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Gone || error instanceof Barred) close(error.message);
  }
  return !shutOut;
}

function close(why) {
  shutOut = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clock.follow({});
  callToTurn({});
  drawOffers([], press);
  $("ahead").hidden = $("chat-line").disabled = $("open-menu").disabled = true;
  controls.end(sentence(why.replace(/\.$/, "")));
}

/**
 * `how` is what this kind of table adds: `offersFor(table, amounts)` and the `presses` that its buttons name,
 * `draw(table)` as each change arrives, and perhaps `onShown(table)` once its cards are out, and `onPreferences()`.
 */
export function open(how) {
  kind = how;
  wireToolbar(() => {
    drawStakes();
    playback.redraw();
    coach?.refresh();
    drawLog();
    drawControls();
    kind.onPreferences?.();
  });
  show(table, true);
  new Line(table.id, { onTable: take, catchUp });
}
