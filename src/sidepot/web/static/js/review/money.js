// The coach counts an imported cash game in cents. This shows its words in money, as the replayer does.
import { Money } from "../table/amounts.js";

const CHIPS = String.raw`\d+(?:,\d{3})*(?![\d%]|[.,]\d)`;
const AMOUNT = new RegExp(String.raw`(?<=\b(?:call|bet|betting|rais(?:e|ing) to|pot|pot of) )${CHIPS}|\b${CHIPS}(?= to call)`, "gi");

export function showMoney() {
  for (const part of document.querySelectorAll("[data-currency]")) {
    const money = new Money(part.dataset.currency);
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      texts.currentNode.data = texts.currentNode.data.replace(AMOUNT, (cents) => money.show(Number(cents.replaceAll(",", ""))));
    }
    part.querySelector(".in-cents")?.remove();
    delete part.dataset.currency;
  }
}
