// Sound play with every starting hand, with the player's own ringed.
import { Grid } from "../grid.js";
import { element } from "../table/pieces.js";

/** `label` gives an action's name as the player reads it. */
export function drawChart(root, { actions, odds, weights, hand }, label = (name) => name) {
  const cells = element("div");
  const key = actions.filter((_, nth) => odds.some((mix) => mix?.[nth])).map(({ name, tone }) => {
    const item = element("li", "", label(name));
    item.dataset.tone = tone;
    return item;
  });
  root.replaceChildren(cells, element("ul", "tones", ...key));
  const paints = actions.map(({ name, tone }) => ({ name: label(name), colour: `var(--${tone})` }));
  new Grid(cells, { label: "Sound play with each hand" }).showActions(paints, odds, weights);
  cells.querySelector(`[data-hand="${hand}"]`).ariaSelected = true;
}
