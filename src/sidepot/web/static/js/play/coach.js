// The meter, and the sheet behind it: outs, a hint, and what each opponent may hold. Play never waits for any of it.
import { Grid } from "../grid.js";
import { card, element } from "../table/pieces.js";
import { drawHint, gauge, row } from "./hint.js";
import { isShortcut } from "./keys.js";
import { preferences } from "./preferences.js";

const $ = (id) => document.getElementById(id);

function percent(share) {
  const whole = Math.round(100 * share);
  return whole === 0 && share > 0 ? "<1%" : whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}

const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

export class Coach {
  #table = null;
  #onTurn = false;
  #meter = null; // the answer for this turn, or {refusal}
  #hint = null; // the same, or {waiting}
  #reading = false;
  #seat = null;

  /** `amounts()` gives the units that the player reads in. */
  constructor(amounts) {
    this.amounts = amounts;
    this.grid = new Grid($("range-grid"), { label: "The hands that this opponent may hold" });
    $("hint").onclick = $("ask-hint").onclick = () => this.#askHint();
    $("range-seats").onchange = ({ target }) => {
      this.#seat = Number(target.value);
      this.#drawRange();
    };
    addEventListener("keydown", (event) => {
      if (!isShortcut(event) || $("ask-fold").open) return;
      if (event.key.toLowerCase() !== "h" || !this.#speaks) return;
      event.preventDefault();
      this.#askHint();
    });
  }

  /** A new table has come, so the meter can be read while its cards are still moving. */
  follow(table) {
    if (table.version !== this.#table?.version) this.#meter = this.#hint = null;
    this.#table = table;
    this.turn(false);
  }

  /** Whether the page is waiting for the player. Sooner, the meter would give away what is being played out. */
  turn(onTurn) {
    this.#onTurn = onTurn;
    this.refresh();
  }

  refresh() {
    this.#read();
    this.#draw();
  }

  get #wanted() {
    return preferences.coach && ["bet", "discard"].includes(this.#table.legal?.kind);
  }

  get #speaks() {
    return this.#wanted && this.#onTurn;
  }

  async #ask(what, more = "") {
    const { id, version } = this.#table;
    try {
      const response = await fetch(`/api/tables/${id}/${what}?version=${version}${more}`);
      const answer = await response.json();
      if (response.status === 202) return { version, waiting: sentence(answer.detail) };
      if (response.ok) return answer;
      return { version, refusal: sentence(answer.detail) };
    } catch {
      return { version, refusal: "The coach can’t answer just now." };
    }
  }

  // One at a time, so that a quick player leaves no queue behind.
  async #read() {
    if (this.#reading || this.#meter || !this.#wanted) return;
    this.#reading = true;
    const meter = await this.#ask("meter");
    this.#reading = false;
    if (meter.version === this.#table.version) this.#meter = meter;
    this.refresh();
  }

  async #askHint() {
    $("coach-sheet").togglePopover(true);
    if (this.#hint && !this.#hint.refusal) return;
    if (this.#meter?.refusal) this.#meter = null;
    this.#hint = { waiting: "" };
    this.refresh();
    // The first answer may only say that the second will take a while.
    for (const wait of [false, true]) {
      const hint = await this.#ask("hint", `&display&wait=${wait}`);
      if (hint.version !== this.#table.version) return;
      this.#hint = hint;
      this.#draw();
      if (!hint.waiting) return;
    }
  }

  #draw() {
    document.querySelector(".play").classList.toggle("coached", preferences.coach);
    $("coach").hidden = !this.#speaks;
    if (!this.#speaks) return $("coach-sheet").togglePopover(false);
    this.#drawMeter();
    drawHint(this.#hint, this.amounts());
    $("caveats").textContent = this.#meter?.caveats?.join(" ") ?? "";
  }

  #drawMeter() {
    const { chance, price, outs = [], ranges = [], refusal } = this.#meter ?? {};
    const read = chance !== undefined;
    const figure = (word, share) => element("span", "", `${word} `, element("b", "", percent(share)));
    const count = `${outs.length} out${outs.length === 1 ? "" : "s"}`;
    const figures = read ? [figure("Win", chance), " ", price ? figure("Need", price) : ""] : [refusal ? "No reading" : "Reading…"];
    $("figures").replaceChildren(...figures);
    $("out-count").textContent = outs.length ? count : "";
    $("meter").dataset.state = !read ? "unread" : chance < price ? "short" : "enough";
    $("meter").style.setProperty("--chance", chance ?? 0);
    $("meter").style.setProperty("--price", price || -1);
    const cost = () => ` To call ${this.amounts().show(this.#table.legal.to_call)}, you need ${percent(price)}.`;
    const told = read && `Against these opponents, if nobody else folds, you win ${percent(chance)}.${price ? cost() : ""}`;
    $("reading").textContent = told || refusal || "Reading the table…";
    $("outs").hidden = !outs.length;
    $("outs-title").textContent = `${count}: next cards that likely put you ahead`;
    $("outs-cards").replaceChildren(...outs.map(card));
    this.#drawSeats(ranges);
  }

  #drawSeats(ranges) {
    $("ranges").hidden = !ranges.length;
    if (!ranges.length || $("ranges").dataset.version === String(this.#meter.version)) return;
    $("ranges").dataset.version = this.#meter.version;
    const { seats } = this.#table;
    // The largest bet, or of equal ones the range that says most: a limper's, and not the big blind's.
    const width = ({ grid }) => (grid ?? []).reduce((sum, weight) => sum + weight, 0);
    this.#seat = [...ranges].sort((a, b) => seats[b.seat].bet - seats[a.seat].bet || width(a) - width(b))[0].seat;
    const tabs = ranges.map(({ seat }) => {
      const radio = Object.assign(element("input"), { type: "radio", name: "range", value: seat, checked: seat === this.#seat });
      return element("label", "", radio, seats[seat].name);
    });
    $("range-seats").replaceChildren(...tabs);
    $("range-seats").hidden = tabs.length < 2;
    this.#drawRange();
  }

  #drawRange() {
    const { grid, kinds } = this.#meter.ranges.find(({ seat }) => seat === this.#seat);
    $("range-title").textContent = `What ${this.#table.seats[this.#seat].name} may hold`;
    $("range-cells").hidden = !grid;
    if (grid) this.grid.showWeights(grid, { figures: false });
    const shares = Object.entries(kinds ?? {}).filter(([, share]) => share >= 0.005);
    $("range-kinds").replaceChildren(...shares.map(([kind, share]) => row([kind], gauge(0, 100 * share), element("td", "", percent(share)))));
  }
}
