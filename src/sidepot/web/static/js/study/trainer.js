// The chart under a verdict of the preflop trainer, with the hand that was asked ringed.
import { Grid } from "../grid.js";

const root = document.getElementById("chart");
const { actions, odds, weights, hand } = JSON.parse(document.getElementById("chart-data").textContent);

new Grid(root, { label: "Sound play with each hand" }).showActions(actions, odds, weights);
root.querySelector(`[data-hand="${hand}"]`).ariaSelected = true;
