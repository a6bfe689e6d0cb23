// The buttons and keys. They offer what the server says is legal, and report the player's choice.
import { Camera } from "./camera.js";
import { Discards } from "./discards.js";
import { isShortcut } from "./keys.js";
import { Sizing } from "./sizing.js";

const $ = (id) => document.getElementById(id);

const KEYS = { f: "fold", c: "call", r: "raise", n: "next", d: "draw", v: "use-camera" };
// What is on show for each thing that the page can want of the player.
const PANELS = { moves: ["fold", "call", "raise"], discard: ["draw"], face: ["face-buttons", "by-camera"], skip: ["next"], next: ["change", "next"], again: ["to-next-step", "again"] };
const QUESTIONS = { bet: "moves", discard: "discard", face: "face" };
// A second press this soon after a move was meant for the same decision: nobody has yet read the next one.
const REST_MS = 350;

function label(id, ...words) {
  $(id).querySelectorAll("span").forEach((span, index) => (span.textContent = words[index] ?? ""));
}

/** The second half of a double click, or a held key, may land on whatever the first press brought up. */
function dropEcho(event) {
  const echo = event.detail > 1 || (event.repeat && ["Enter", " "].includes(event.key));
  if (!echo || !event.target.closest(".actions, #use-camera, dialog button, .card")) return;
  if (event.type === "click" && event.target.closest(".card")) return; // a quick change of mind in the draw
  event.preventDefault();
  event.stopPropagation();
}

export class Controls {
  constructor({ onMove, onNext }) {
    this.sizing = new Sizing(() => this.#drawSize());
    this.discards = new Discards((count) => label("draw", count ? `Draw ${count}` : "Stand pat"));
    const showFace = (face) => onMove({ action: "face", face });
    this.camera = new Camera({ onFace: showFace, onTrouble: (why) => this.#say(`${why} Pick a face below.`, true) });
    for (const button of $("face-buttons").children) button.onclick = () => showFace(button.value);
    const presses = {
      fold: () => (this.scene.legal.to_call ? onMove({ action: "fold" }) : $("ask-fold").showModal()),
      call: () => onMove({ action: "call" }),
      raise: () => onMove({ action: "raise", to: this.sizing.size }),
      draw: () => onMove({ action: "discard", cards: this.discards.cards }),
      "use-camera": () => this.camera.open(),
      next: onNext,
    };
    for (const [id, press] of Object.entries(presses)) $(id).addEventListener("click", () => press());
    for (const type of ["click", "keydown"]) addEventListener(type, dropEcho, { capture: true });
    $("ask-fold").addEventListener("submit", ({ submitter }) => onMove({ action: submitter.value }));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** After a move. Nothing may be offered until `rested` resolves, and the hand can't be skipped. */
  rest() {
    $("next").disabled = true;
    this.rested = new Promise((resolve) => setTimeout(resolve, REST_MS)).then(() => ($("next").disabled = false));
  }

  /** Offer nothing while the hand plays on, except a way to skip it. */
  wait(prompt, canSkip = false) {
    this.scene = null;
    $("ask-fold").close();
    this.sizing.close();
    this.discards.close();
    this.camera.close();
    for (const id of ["fold", "call", "raise"]) $(id).disabled = true;
    label("call", "Check");
    label("raise", "Bet");
    label("next", "Skip to next hand");
    this.#reveal(canSkip ? "skip" : "moves");
    this.#say(prompt);
    $("controls").dataset.state = "waiting";
  }

  offer(scene, amounts) {
    this.wait("");
    Object.assign(this, { scene, amounts });
    this.#say(this.#prompt);
    label("next", "Next hand");
    const state = scene.game_over ? "again" : scene.hand_over ? "next" : QUESTIONS[scene.legal?.kind ?? "bet"];
    this.#reveal(state);
    if (state === "discard") this.discards.open();
    if (this.#betting) {
      $("fold").disabled = $("call").disabled = false;
      if (scene.legal.min_raise_to !== null) this.sizing.open(scene, amounts);
      this.#drawSize();
    }
    $("controls").dataset.state = state;
  }

  /** Change units without losing the size chosen. */
  count(bigBlind, amounts) {
    this.amounts = amounts;
    this.sizing.setStakes(bigBlind, amounts);
    if (this.#betting) this.#drawSize();
    else if (this.scene) this.#say(this.#prompt);
  }

  /** The game is gone from the server, and all that is left is to start another. */
  end(why) {
    this.wait(why);
    this.#reveal("again");
    $("controls").dataset.state = "again";
  }

  get #prompt() {
    return [this.amounts.inText(this.scene.prompt), ...this.scene.news.slice(0, 1)].join(" ");
  }

  get #betting() {
    return this.scene?.legal?.kind === "bet";
  }

  #reveal(state) {
    for (const id of Object.values(PANELS).flat()) $(id)?.toggleAttribute("hidden", !PANELS[state].includes(id));
  }

  #say(text, trouble = false) {
    // While the hand plays on, a screen reader hears the actions and not the waiting.
    $("prompt").ariaLive = this.scene ? "polite" : "off";
    if ($("prompt").textContent !== text) $("prompt").textContent = text;
    $("prompt").classList.toggle("trouble", trouble);
  }

  #drawSize() {
    const { legal, prompt } = this.scene;
    const canRaise = legal.min_raise_to !== null;
    const problem = canRaise ? this.sizing.problem : "";
    label("call", ...(legal.to_call ? [legal.call_is_all_in ? "Call all-in" : "Call", this.amounts.show(legal.to_call)] : ["Check"]));
    if (canRaise && !problem) label("raise", legal.verb, this.amounts.show(this.sizing.size));
    else label("raise", legal.verb.split(" ")[0]);
    $("raise").disabled = !canRaise || Boolean(problem);
    const allIn = canRaise && this.sizing.size === legal.all_in_to ? " This size is all-in." : "";
    this.#say(problem || this.amounts.inText(prompt) + allIn, Boolean(problem));
  }

  #pick(index) {
    const kind = this.scene?.legal?.kind;
    if (kind === "face") $("face-buttons").children[index]?.click();
    else if (kind === "discard") this.discards.toggle(index);
    else if (index < 4) this.sizing.pick(index);
  }

  #onKey(event) {
    if (!isShortcut(event)) return;
    const key = event.key.toLowerCase();
    const id = key === "enter" && event.target.matches("#size, #slider") ? "raise" : KEYS[key];
    if ($("ask-fold").open) $("ask-fold").querySelector(`[value="${id}"]`)?.click();
    else if (id && !$(id).closest("[hidden]")) $(id).click();
    else if (key === "a") this.sizing.allIn();
    else if (/^[1-9]$/.test(key)) this.#pick(key - 1);
    else return;
    if (id || key === "a") event.preventDefault();
  }
}
