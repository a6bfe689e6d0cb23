// One player's row: the text of their hand or range, what the server read in it, and their bar.
import { CELL_NAMES } from "../grid.js";
import { element } from "../table/pieces.js";
import { post } from "./asking.js";
import { face, percent, split } from "./cards.js";

const TYPING_PAUSE = 350;
const NOTHING = { text: "", cells: CELL_NAMES.map(() => 0), combos: 0, share: 0, cards: "" };

export class Player {
  row = document.getElementById("player").content.firstElementChild.cloneNode(true);
  /** The last text that could be read, as the server describes it. */
  range = NOTHING;
  /** "reading", "ready", "refused" or "failed". */
  state = "reading";
  #input = this.part("input");
  #past = [];
  #edits = 0;
  #url;
  #onChange;

  constructor(text, url, onChange) {
    this.#url = url;
    this.#onChange = onChange;
    this.#input.value = text;
    this.#input.addEventListener("input", () => this.read({ pause: TYPING_PAUSE }));
    this.#input.addEventListener("beforeinput", () => this.state === "ready" && this.#remember());
    this.#drawThumb();
  }

  get text() {
    return this.#input.value.trim();
  }

  get cards() {
    return split(this.range.cards);
  }

  get canUndo() {
    return this.#past.some((text) => text !== this.text);
  }

  part(selector) {
    return this.row.querySelector(selector);
  }

  number(index) {
    const name = `Player ${index + 1}`;
    this.row.dataset.colour = index;
    this.part(".name").textContent = name;
    const labels = { input: `${name}: hand or range`, ".thumb": `${name}: change`, ".pick": `${name}: pick cards`, ".paint": `${name}: paint a range`, ".remove": `Remove ${name}` };
    for (const [selector, label] of Object.entries(labels)) this.part(selector).ariaLabel = label;
  }

  write(text, options) {
    this.#remember();
    this.#input.value = text;
    this.read(options);
  }

  /** A later item overrides an earlier one, so painting appends, and the server tidies. */
  paint(items, weight) {
    const under = this.state === "reading" || this.state === "failed" ? this.text : this.range.text;
    this.write([under, ...items.map((item) => `${item}:${weight}`)].filter(Boolean).join(", "), { tidy: true });
  }

  undo() {
    while (this.#past.at(-1) === this.text) this.#past.pop();
    this.#input.value = this.#past.pop();
    this.read();
  }

  async read({ pause = 0, tidy = false } = {}) {
    const edit = ++this.#edits;
    this.state = "reading";
    this.#onChange(this);
    await new Promise((resume) => setTimeout(resume, pause));
    if (edit !== this.#edits) return;
    const { value, refusal } = await post(this.#url, { hand: this.text });
    if (edit !== this.#edits) return;
    this.state = value ? "ready" : refusal ? "refused" : "failed";
    this.range = value ?? this.range;
    if (value && tidy) this.#input.value = value.text;
    this.#input.ariaInvalid = Boolean(refusal);
    Object.assign(this.part(".fault"), { textContent: refusal ?? "", hidden: !refusal });
    this.#drawThumb();
    this.#onChange(this);
  }

  /** With no answer, the bar empties. */
  showShare(answer, index) {
    const [equity, win, tie] = ["equity", "win", "tie"].map((list) => answer?.[list][index] ?? 0);
    this.part(".won").style.width = percent(win, 2);
    this.part(".tied").style.width = percent(Math.max(0, equity - win), 2);
    this.part(".figure").textContent = answer ? (answer.exact ? "" : "≈") + percent(equity) : "–";
    this.part(".split").textContent = answer ? `Win ${percent(win)} · Tie ${percent(tie)}` : "";
  }

  #remember() {
    if (this.#past.at(-1) !== this.text) this.#past.push(this.text);
  }

  #drawThumb() {
    const dots = this.range.cells.map((weight) => {
      const dot = element("i");
      dot.style.opacity = this.range.combos ? 0.14 + 0.86 * weight : 0.5;
      return dot;
    });
    this.part(".thumb").replaceChildren(...(this.cards.length ? this.cards.map(face) : [element("span", "miniature", ...dots)]));
  }
}
