// The coach counts an imported cash game in cents. This shows its words in money, as the replayer does.
import { Money } from "../table/amounts.js";

const CHIPS = String.raw`\d+(?:,\d{3})*(?![\d%]|[.,]\d)`;
const AMOUNT = new RegExp(String.raw`(?<=\b(?:call|all-in|bet|betting|rais(?:e|ing) to|pot|pot of) )${CHIPS}|\b${CHIPS}(?= to call)`, "gi");

/** Without a currency, the text stays as it is. */
export function inMoney(text, currency) {
  return currency ? text.replace(AMOUNT, (cents) => new Money(currency).show(Number(cents.replaceAll(",", "")))) : text;
}

export function showMoney() {
  for (const part of document.querySelectorAll("[data-currency]:not([data-in-money])")) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = inMoney(texts.currentNode.data, part.dataset.currency);
    part.querySelector(".in-cents")?.remove();
    part.dataset.inMoney = "";
  }
}
