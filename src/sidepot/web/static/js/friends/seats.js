// What a table of friends adds to the felt: those who are not in the hand, the empty seats, and the clock.
import { element } from "../table/pieces.js";
import { story } from "../table/story.js";

const LABELS = { waiting: "Waiting", sitting_out: "Sitting out", broke: "No chips" };
const TICK_MS = 250;
const LOW_SECONDS = 10;

/** As `story`, with every seat that has no cards showing who is there. */
export function sharedStory(table) {
  const { display, members, occupants } = table;
  const hand = story(display);
  const order = display.scene.deal_order;
  const idle = !order.length;
  const others = occupants.map((id, chair) => {
    if (id === null || order.includes(chair)) return null;
    const { stack, status } = members[id];
    return { stack, says: LABELS[status] ?? (idle ? "" : "Next hand"), did: "fold", out: !idle || status in LABELS };
  });
  return {
    ...hand,
    idle,
    number: idle ? "none" : hand.number,
    seating: JSON.stringify([occupants, others, hand.viewer]),
    players: hand.players.map((player, chair) => ({ ...player, name: chair === hand.viewer ? "You" : player.name, portrait: display.portraits[chair] })),
    frames: hand.frames.map((frame) => ({ ...frame, seats: frame.seats.map((seat, chair) => ({ ...seat, ...others[chair] })) })),
  };
}

/** An empty seat is a button for whoever can fill it. */
export function drawVacancies(table, { onSit, onBot }) {
  const watching = table.members[table.you.id].seat === null;
  const [words, press] = table.last_hand ? [] : watching ? ["Sit here", onSit] : table.host === table.you.id ? ["Add a bot", onBot] : [];
  document.querySelectorAll("#stage .seat").forEach((seat, chair) => {
    const old = seat.querySelector(".vacancy");
    const free = !table.members.some((member) => member.seat === chair);
    const text = (free && words) || "Empty";
    if (!seat.matches(".vacant") || old?.textContent === text) return;
    const vacancy = element(text === words ? "button" : "span", "vacancy", text);
    if (text === words) vacancy.onclick = () => press(chair);
    old?.remove();
    seat.append(vacancy);
  });
}

/** A bar under the name of the player to act, and for the viewer's own turn one over the controls too. */
export class TurnClock {
  #turn = null;
  #timer = null;

  /** `onLow()` hears when the viewer's own time runs short. */
  constructor(onLow) {
    this.onLow = onLow;
    this.bar = element("span", "clock", element("b"));
    this.bar.ariaHidden = true;
    this.own = document.getElementById("own-clock");
  }

  /** Call it as the table arrives, since its seconds count from then. */
  follow({ turn, terms, seat }) {
    const warned = this.#turn?.since === turn?.since && this.#turn?.warned;
    this.#turn = turn?.seconds == null ? null : { ...turn, ends: performance.now() + 1000 * turn.seconds, clock: terms.clock, own: turn.seat === seat, warned };
    clearInterval(this.#timer);
    if (this.#turn) this.#timer = setInterval(() => this.draw(), TICK_MS);
    this.draw();
  }

  draw() {
    const turn = this.#turn;
    this.own.hidden = !turn?.own;
    const plate = turn && document.querySelectorAll("#stage .seat")[turn.seat]?.querySelector(".acting .plate");
    if (!plate) this.bar.remove();
    else if (this.bar.parentNode !== plate) plate.append(this.bar);
    if (!turn) return;
    const left = Math.max(0, (turn.ends - performance.now()) / 1000);
    const banking = left < turn.time_bank;
    const seconds = banking ? left : left - turn.time_bank;
    const state = banking ? "bank" : seconds < LOW_SECONDS ? "low" : "ample";
    for (const node of [this.bar, this.own]) {
      node.style.setProperty("--left", Math.min(1, seconds / (banking ? turn.time_bank : turn.clock)));
      node.dataset.state = state;
    }
    this.bar.firstChild.textContent = state === "ample" ? "" : Math.ceil(seconds);
    this.own.firstChild.textContent = state === "ample" ? "" : `${banking ? "Time bank " : ""}${Math.ceil(seconds)}`;
    if (turn.own && left < LOW_SECONDS && !turn.warned) {
      turn.warned = true;
      this.onLow();
    }
  }
}
