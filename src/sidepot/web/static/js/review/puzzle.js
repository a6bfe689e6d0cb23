// Shows a puzzle's spot on the real table. The answers are plain forms.
import { Amounts, Money } from "../table/amounts.js";
import { withRedCards } from "../table/pieces.js";
import { Playback } from "../table/playback.js";
import { story } from "../table/story.js";
import { showMoney } from "./money.js";

const $ = (id) => document.getElementById(id);
const display = JSON.parse($("display").textContent);
const { currency } = document.querySelector(".asked").dataset;
const amounts = currency ? new Money(currency) : new Amounts(display.scene.big_blind, Boolean(display.in_big_blinds));
const look = () => ({ amounts, speed: "instant" });

/** A size is typed in money, and sent in cents. */
function takeMoney(field) {
  field.placeholder = field.placeholder.replace(/[\d,]+/g, (cents) => amounts.show(Number(cents.replaceAll(",", ""))));
  field.form.onformdata = ({ formData }) => formData.set("size", amounts.read(field.value.replace(/^[^\d.-]+/, "")) ?? field.value);
}

new Playback($("stage"), { look }).jump(story(display));
for (const line of document.querySelectorAll(".story li")) line.replaceChildren(...withRedCards(amounts.inText(line.textContent)));
if (currency) document.querySelectorAll(".own-size [name=size]").forEach(takeMoney);
showMoney();
$("verdict")?.focus();
