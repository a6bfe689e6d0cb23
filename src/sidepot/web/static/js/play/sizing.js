// The size of a bet: presets, chips, a slider and a field, all holding one number.
import { chipsFor, element, sprite } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);

export class Sizing {
  /** Whole chips, or null while the field holds no amount. */
  size = null;

  constructor(onChange) {
    this.onChange = onChange;
    $("slider").addEventListener("input", () => this.#set(this.stops[$("slider").valueAsNumber]));
    $("size").addEventListener("input", () => this.#set(this.amounts.read($("size").value), true));
    $("size").addEventListener("focus", () => $("size").select());
    $("fine").addEventListener("click", () => ($("fine").ariaPressed = $("fine").ariaPressed !== "true"));
  }

  /** Start a turn at the smallest raise. */
  open(scene, amounts) {
    const { min_raise_to: least, max_raise_to: most, all_in_to: everything, raise_sizes: listed, presets } = scene.legal;
    Object.assign(this, { least, most, presets, amounts, everything });
    this.stops = listed ?? stopsBetween(least, most, scene.small_blind || Math.ceil(scene.big_blind / 2));
    $("sizing").disabled = least === most;
    $("sizing").classList.toggle("listed", Boolean(listed)); // the buttons are the only sizes
    $("slider").max = this.stops.length - 1;
    this.#drawPresets(presets);
    this.#set(least);
  }

  close() {
    $("sizing").disabled = true;
    $("size").value = "";
    $("size").removeAttribute("aria-invalid");
    $("slider").value = 0;
    for (const button of $("presets").children) button.ariaPressed = false;
  }

  setStakes(bigBlind, amounts) {
    this.amounts = amounts;
    const buttons = chipsFor(bigBlind).map((value) => {
      const label = value < 1000 ? `${value}` : `${value / 1000}K`;
      const button = element("button", "", sprite(`chips.svg#top-${value}`, 40, 40), element("span", "", label));
      button.title = button.ariaLabel = `Add ${value} chips`;
      button.onclick = () => this.#set(Math.min(this.most, (this.size ?? this.least) + value));
      return button;
    });
    $("chips").replaceChildren(...buttons);
    if (this.size !== null && $("size").value) this.#set(this.size);
  }

  pick(index) {
    if (!$("sizing").disabled && this.presets[index]) this.#set(this.presets[index].to);
  }

  allIn() {
    if (!$("sizing").disabled) this.#set(this.most);
  }

  /** Why the size can't be bet, or "". */
  get problem() {
    const show = (chips) => this.amounts.show(chips);
    if (this.size === null) return `Type an amount, such as ${this.amounts.bare(this.least)}`;
    if (this.size < this.least) return `Too low: the least is ${show(this.least)}`;
    if (this.size <= this.most) return "";
    return this.most === this.everything ? `Too high: you have ${show(this.most)}` : `Too high: the most is ${show(this.most)}`;
  }

  #drawPresets(presets) {
    const buttons = presets.map((preset, index) => {
      const button = element("button", "button", preset.label);
      button.classList.toggle("fraction", preset.label.length === 1);
      button.onclick = () => this.pick(index);
      return button;
    });
    $("presets").replaceChildren(...buttons);
  }

  #set(size, typed = false) {
    this.size = size;
    if (!typed) $("size").value = this.amounts.bare(size);
    $("size").ariaInvalid = Boolean(this.problem);
    $("slider").value = Math.max(0, this.stops.findLastIndex((stop) => stop <= size));
    $("slider").ariaValueText = this.amounts.show(size ?? this.least);
    const picked = this.presets.findLastIndex((preset) => preset.to === size);
    [...$("presets").children].forEach((button, index) => (button.ariaPressed = index === picked));
    this.onChange();
  }
}

/** Round sizes that grow by about a tenth, so that the common small bets get most of the slider. */
function stopsBetween(least, most, step) {
  const stops = [];
  for (let size = least; size < most; size = (Math.floor((size * 1.08) / step) + 1) * step) stops.push(size);
  return [...stops, most];
}
