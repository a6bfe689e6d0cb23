// The parts of a table's page that are the same alone and with friends: its notice, its stakes and its dealer.
import { Amounts } from "../table/amounts.js";
import { element } from "../table/pieces.js";
import { Dealer } from "./dealer.js";

const $ = (id) => document.getElementById(id);

export function notify(text) {
  $("notice").hidden = !text;
  if ($("notice").textContent !== text) $("notice").textContent = text;
}

export function writeStakes(table) {
  const chips = new Amounts(table.big_blind, false);
  const { blinds, small_blind: small } = table.display.scene;
  const ante = table.display.scene.ante || table.tournament?.big_blind_ante;
  const parts = [
    blinds && `Blinds ${chips.brief(small)}/${chips.brief(table.big_blind)}`,
    ante && `Ante ${chips.brief(ante)}`,
    table.hand && `Hand ${table.hand}`,
  ];
  $("stakes").replaceChildren(...parts.filter(Boolean).flatMap((part) => [element("span", "", part), " "]));
}

export function dealerFor(id, kind = "tables") {
  return new Dealer(`/api/${kind}/${id}`, document.querySelector(".play").dataset.csrf, {
    onLine: (trouble) => notify(trouble && `${trouble} Your game is safe; trying again…`),
    onRestart() {
      $("restart")?.remove();
      document.body.prepend($("restart-notice").content.cloneNode(true));
    },
  });
}
