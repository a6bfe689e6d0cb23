// Plays a hand's frames on a table, from the one last shown to the newest. Any source of frames can feed it.
import { move } from "./motion.js";
import { TableView } from "./view.js";

const PACES = { relaxed: 1, fast: 0.45, instant: 0 };
// How long a frame stays, by its kind alone: a pause tells nothing about anyone's cards.
const HOLD_MS = { blinds: 350, deal: 600, gather: 500, board: 950, show: 900, muck: 450, face: 800, draw: 500, award: 1300 };
const ACTION_MS = 700;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The table before a hand's first frame: the same stacks, with nothing bet or dealt. */
function bare(frame) {
  return { ...frame, board: [], seats: frame.seats.map((seat) => ({ ...seat, bet: 0, cards: [] })) };
}

export class Playback {
  #run = 0;
  #wake = () => {};

  /** `look()` gives `{amounts, speed}`. `onFrame(frame, live)` hears of each frame, `onCard()` of each card. */
  constructor(stage, { look, onFrame = () => {}, onCard = () => {} }) {
    Object.assign(this, { view: new TableView(stage), look, onFrame, onCard, hand: null, shown: -1 });
  }

  get frame() {
    return this.hand.frames[this.shown];
  }

  /** Show one frame of `hand` at once; the newest unless told. */
  jump(hand, index = hand.frames.length - 1) {
    this.#take(hand);
    this.shown = index;
    this.redraw();
    this.onFrame(this.frame, false);
  }

  redraw() {
    this.view.draw(this.frame, this.look());
  }

  /** Play what is new in `hand`. Resolves to false if a later call took over. */
  async play(hand) {
    const run = this.#take(hand);
    while (this.shown < hand.frames.length - 1) {
      const before = this.frame ?? bare(hand.frames[0]);
      const frame = hand.frames[++this.shown];
      const look = this.look();
      const pace = document.hidden ? 0 : PACES[look.speed];
      let dealing = 0;
      if (pace && !reducedMotion.matches) dealing = move(this.view, before, frame, look, pace, this.onCard);
      else this.view.draw(frame, look);
      this.view.root.toggleAttribute("data-still", !pace);
      this.onFrame(frame, true);
      const hold = this.shown < hand.frames.length - 1 ? (HOLD_MS[frame.kind] ?? ACTION_MS) * pace : 0;
      if (dealing + hold) await this.#pause(dealing + hold);
      if (run !== this.#run) return false;
    }
    return true;
  }

  #take(hand) {
    if (hand.number !== this.hand?.number) {
      // Heard by the deal check, which must also see the end of a hand that was skipped.
      if (this.hand) this.view.stage.dispatchEvent(new CustomEvent("handcleared", { bubbles: true, detail: this.hand.display }));
      this.view.lay(hand);
      this.shown = -1;
    } else if (hand.seating !== this.hand.seating) {
      this.view.lay(hand); // somebody has come or gone in mid-hand
      if (this.shown >= 0) this.view.draw(hand.frames[this.shown], this.look());
    }
    this.hand = hand;
    this.#wake();
    return ++this.#run;
  }

  #pause(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }
}
