// The chosen player's equity by holding and by next card.
import { CELL_NAMES, Grid, cellOf, heatColour } from "../grid.js";
import { cardName, element } from "../table/pieces.js";
import { moveByArrows } from "./arrows.js";
import { SUIT_ROWS, percent, printed, split } from "./cards.js";

const byId = (id) => document.getElementById(id);

export class Breakdown {
  #grid = new Grid(byId("heat-grid"), { label: "Equity by holding", onPoint: (cell) => cell !== this.#cell && this.#showCell(cell) });
  #tiles = new Map();
  #answer = null;
  #player = null;
  #cell = null;
  #settleArrows;

  constructor(onDeal) {
    const tile = (code) => {
      const button = element("button", "", printed(code), element("b"));
      button.dataset.card = code;
      button.disabled = true;
      button.addEventListener("click", () => onDeal(code));
      this.#tiles.set(code, button);
      return button;
    };
    byId("next-cards").append(...SUIT_ROWS.map((row) => element("div", "", ...row.map(tile))));
    this.#settleArrows = moveByArrows(byId("next-cards"));
  }

  /** `weights` are the cells of the player's own range. With no answer, everything is blanked. */
  show(answer, player, weights) {
    if (!answer || player !== this.#player) this.#cell = null;
    this.#answer = answer;
    this.#player = player;
    if (answer) this.#grid.showHeat(answer.by_cell, { middle: 1 / answer.equity.length, marked: weights, markedAs: "in the range" });
    else this.#grid.clear();
    document.querySelector(".scale").style.setProperty("--middle", percent(1 / (answer?.equity.length ?? 2)));
    byId("heat-note").textContent = `${answer?.by_cell_exact === false ? "Estimated equity" : "Equity"} of each hand, in %`;
    this.#showCell(this.#cell ?? Math.max(0, weights.findIndex(Boolean)));
    this.#showNextCards(answer, player);
  }

  #showCell(cell) {
    if (!this.#answer) return byId("heat-detail").replaceChildren();
    this.#cell = cell;
    const { by_cell: cells, by_holding: holdings } = this.#answer;
    const chips = Object.keys(holdings)
      .filter((holding) => cellOf(holding) === cell)
      .sort((a, b) => holdings[b] - holdings[a])
      .map((holding) => element("span", "", ...split(holding).map(printed), ` ${Math.round(100 * holdings[holding])}`));
    const title = element("strong", "", CELL_NAMES[cell], element("br"), cells[cell] === null ? "" : percent(cells[cell]));
    byId("heat-detail").replaceChildren(title, element("div", "", ...(chips.length ? chips : ["Not possible with the cards that are out."])));
  }

  #showNextCards(answer, player) {
    const river = answer && !Object.keys(answer.by_next_card).length;
    const outs = answer?.outs ?? { cards: [], draws: [] };
    for (const [code, tile] of this.#tiles) {
      const equities = answer?.by_next_card[code];
      const out = outs.cards.includes(code);
      tile.disabled = !equities;
      tile.classList.toggle("out", out);
      tile.style.background = equities ? heatColour(equities[player], answer.equity[player]) : "";
      tile.lastChild.textContent = equities ? Math.round(100 * equities[player]) : "";
      tile.title = equities?.map((equity, index) => `Player ${index + 1}: ${percent(equity)}`).join("\n") ?? "";
      tile.ariaLabel = cardName(code) + (equities ? `, ${percent(equities[player])}${out ? ", an out" : ""}` : "");
    }
    this.#settleArrows();
    const kind = answer?.by_next_card_exact === false ? "estimated equity" : "equity";
    byId("next-cards").hidden = Boolean(river);
    byId("next-note").textContent = river ? "The board is complete: no card is to come." : `Player ${player + 1}’s ${kind} in %. Press a card to deal it.`;
    const count = outs.cards.length;
    byId("outs").textContent = [...(count ? [`${count} out${count > 1 ? "s" : ""}`] : []), ...outs.draws].join(" · ");
  }
}
