// A game with friends.
import { Menu } from "./menu.js";
import { offersFor } from "./offers.js";
import { drawVacancies } from "./seats.js";
import { command, dealer, open, send, table } from "./shared-table.js";

const $ = (id) => document.getElementById(id);
const menu = new Menu(command);

const presses = {
  start: () => send(() => dealer.deal(table.version)),
  invite: () => menu.invite(),
  sheet: () => location.assign($("sheet").href),
  async fill() {
    const seated = (bot) => table.members.filter((member) => member.bot === bot && member.seat !== null).length;
    const bots = JSON.parse($("usual-bots").textContent).sort((one, other) => seated(one) - seated(other));
    const free = table.seats.map((_, seat) => seat).filter((seat) => !table.members.some((member) => member.seat === seat));
    for (const [nth, seat] of free.entries()) await command({ do: "seat_bot", bot: bots[nth % bots.length], seat });
  },
};

function draw() {
  drawVacancies(table, { onSit: (seat) => command({ do: "sit", seat }), onBot: (seat) => menu.askBot(seat) });
  menu.draw(table);
}

open({ offersFor, presses, draw });
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  menu.invite();
}
