// Shows each choice on a real table at once. The form itself saves them.
import { Amounts } from "./table/amounts.js";
import { Playback } from "./table/playback.js";
import { story } from "./table/story.js";

const $ = (id) => document.getElementById(id);
const form = $("wardrobe");
const display = JSON.parse($("display").textContent);
const swatches = form.querySelectorAll(".swatches button");
const look = () => ({ amounts: new Amounts(display.scene.big_blind, false) });
const picked = (name) => form.querySelector(`[name=${name}]:checked`).dataset.url;

function drawFelt() {
  $("preview").style.setProperty("--cloth", form.elements.felt.value);
  for (const swatch of swatches) swatch.ariaPressed = swatch.value === form.elements.felt.value;
}

function drawArt() {
  Object.assign(document.documentElement.dataset, { front: picked("front"), icon: picked("icon") });
  $("preview").style.setProperty("--card-back", `url("${picked("back")}")`);
  new Playback($("preview"), { look }).jump(story(display));
}

form.oninput = ({ target }) => {
  if (target.name === "felt") drawFelt();
  else drawArt();
  $("unsaved").textContent = "Not saved yet";
};
for (const swatch of swatches) {
  swatch.onclick = () => {
    form.elements.felt.value = swatch.value;
    form.elements.felt.dispatchEvent(new Event("input", { bubbles: true }));
  };
}
// Whoever came from a game goes back to it.
if (document.referrer.startsWith(`${location.origin}/tables/`)) form.action = `?next=${new URL(document.referrer).pathname}`;
drawFelt();
drawArt();
