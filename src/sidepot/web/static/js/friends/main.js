// A game with friends: joins the socket, the table and the controls.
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
import { Menu } from "./menu.js";
import { drawAhead, drawOffers, offersFor } from "./offers.js";
import { TurnClock, drawVacancies, sharedStory } from "./seats.js";

const $ = (id) => document.getElementById(id);
const REFUSAL_MS = 5000;

let table = JSON.parse($("table").textContent);
let playing = Promise.resolve(); // the frames that are being shown
let caughtUp = true;
let offered = null; // the turn that the controls are set for, so that a line of chat resets no bet
let moving = false;
let shutOut = false;
let lastResult = []; // of the hand before this one, for whoever looked away

const amounts = () => new Amounts(table.big_blind, preferences.inBlinds);
const dealer = dealerFor(table.id);
const command = (body) => send(() => dealer.command(body));
const controls = new Controls({ onMove: move, onNext() {} });
const coach = new Coach(amounts);
const fairness = mountFairness($("fairness"));
const chat = new Chat(command);
const menu = new Menu(command);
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

const PRESSES = {
  start: () => send(() => dealer.deal(table.version)),
  invite: () => menu.invite(),
  sheet: () => location.assign($("sheet").href),
  review: () => open(`${$("offers").dataset.review}/${table.hand}`),
  async fill() {
    const bots = JSON.parse($("usual-bots").textContent);
    const free = table.seats.map((_, seat) => seat).filter((seat) => !table.members.some((member) => member.seat === seat));
    for (const [nth, seat] of free.entries()) await command({ do: "seat_bot", bot: bots[nth % bots.length], seat });
  },
};
const press = (what) => (typeof what === "string" ? PRESSES[what]() : command(what));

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
  const { prompt, buttons } = offersFor(table, amounts());
  // Nothing is told before the cards that tell it are out.
  const early = moving || (!caughtUp && (table.hand_over || table.legal));
  controls.wait(early ? "One moment…" : prompt);
  drawOffers(early ? [] : buttons, press);
  coach.follow({ ...table, legal: null });
}

function offerTurn() {
  // The cards to be thrown away are marked on the felt, which is laid again when someone comes or goes.
  const turn = `${table.turn.since} ${table.legal.kind === "discard" && playback.hand.seating}`;
  if (offered === turn) return;
  offered = turn;
  drawOffers([], press);
  controls.offer(table.display.scene, amounts());
  coach.follow(table.you.coached ? table : { ...table, legal: null });
  coach.turn(true);
  sound("turn");
}

function drawFelt(atOnce) {
  const [hand, shown] = [sharedStory(table), playback.hand];
  if (shown && !shown.idle && hand.number !== shown.number) {
    lastResult = shown.frames.filter(({ kind }) => kind === "award").map(({ log }) => `Last hand: ${log}`);
  }
  if (atOnce) {
    playback.jump(hand);
    playing = Promise.resolve();
  } else if (hand.number !== shown.number || hand.frames.length !== shown.frames.length || hand.seating !== shown.seating) {
    caughtUp = false;
    playing = playback.play(hand);
  }
  drawVacancies(table, { onSit: (seat) => command({ do: "sit", seat }), onBot: (seat) => menu.askBot(seat) });
}

/** After a time away it goes `atOnce` to the present, with no replay. */
async function show(next, atOnce = false) {
  table = next;
  if (!offered || !table.legal) drawStakes();
  drawFelt(atOnce);
  clock.follow(table);
  callToTurn(table);
  chat.draw(table, table.hand_over && !caughtUp);
  menu.draw(table);
  drawControls();
  await playing;
  await controls.rested;
  if (next !== table) return;
  caughtUp = true;
  chat.draw(table);
  if (table.display.proof) fairness.update(table.display);
  drawControls();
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

async function send(request) {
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

wireToolbar(() => {
  drawStakes();
  playback.redraw();
  coach.refresh();
  drawLog();
  drawControls();
});
show(table, true);
new Line(table.id, { onTable: take, catchUp });
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  menu.invite();
}
