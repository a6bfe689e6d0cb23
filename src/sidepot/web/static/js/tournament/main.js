// A tournament's table.
import { command, open, send, table } from "../friends/shared-table.js";
import { isShortcut } from "../play/keys.js";
import { showNews } from "../play/news.js";
import { dealerFor } from "../play/page.js";
import { preferences } from "../play/preferences.js";
import { wireSaving } from "../play/saving.js";
import { offersFor } from "./offers.js";
import { drawStanding, outlook } from "./standing.js";

const $ = (id) => document.getElementById(id);
const PAUSES = { relaxed: 4, fast: 1.8, instant: 0.5 }; // seconds between hands, for one who plays alone
const MOVE_MS = 2000; // to read that one is moved
const WATCH_AGAIN_MS = 240000; // the room stops dealing for a watcher who hasn't asked in ten minutes

const director = dealerFor(table.tournament.id, "tournaments");
let leaving = null;

const goTo = (tableId) => location.replace(`/tables/${tableId}#moved`);

/** The answer is the tournament. This table's own change comes over its socket, unless it has closed. */
const ask = (body) =>
  send(async () => {
    const { table: playing, watching } = await director.command(body);
    if ((playing ?? watching ?? table.id) !== table.id) goTo(playing ?? watching);
    return table;
  });
const toLobby = () => location.assign($("to-lobby").href);

const presses = {
  lobby: toLobby,
  reviewKnockOut() {
    const { table: at, hand } = table.tournament.you.out_in; // that table may have been broken up since
    window.open(`/tables/${at}/review/${hand}`);
  },
  resume: () => ask({ do: "pause", on: false }),
  reEnter: () => ask({ do: "re_enter" }),
  watch: () => ask({ do: "watch" }),
  hurry: async () => (await ask({ do: "watch", on: false })) && toLobby(),
};

function draw() {
  const { you, alone, over, paused } = table.tournament;
  const playing = Boolean(you) && !you.out && !you.resigned && !over;
  $("own-choices").hidden = !playing || !table.terms.clock;
  $("own-choices").elements.sit_out.checked = table.members[table.you.id].status === "sitting_out";
  $("pause").hidden = !you?.hosting || alone || over || paused;
  $("resign").hidden = !playing;
  if ($("save")) $("save").disabled = !playing;
  if (!table.hand_over || !table.display.scene.deal_order.length) drawStanding(table.tournament);
}

// The standings wait for the cards that change them.
function onShown() {
  const { you } = table.tournament;
  drawStanding(table.tournament);
  $("outlook").textContent = outlook(table.tournament);
  clearTimeout(leaving);
  if (you?.table && you.table !== table.id) leaving = setTimeout(() => goTo(you.table), MOVE_MS);
}

function keepPace() {
  const pause = PAUSES[preferences.speed];
  if (table.tournament.alone && !table.tournament.closed && pause !== table.terms.pause) command({ do: "pace", pause });
}

function keepWatching() {
  const { you, closed, alone } = table.tournament;
  if (you?.out && you.table === table.id && !closed && !document.hidden && !(alone && you.may_re_enter)) presses.watch();
}

$("chat-form").hidden = table.tournament.alone;
$("own-choices").onchange = ({ target }) => command({ do: "sit_out", on: target.checked });
$("pause").onclick = () => ask({ do: "pause" }).then(() => $("table-menu").close());
if ($("save")) {
  wireSaving(() => `${table.tournament.title}, level ${table.tournament.level}`);
  $("save").addEventListener("click", () => $("table-menu").close());
}
addEventListener("keydown", (event) => isShortcut(event) && event.key.toLowerCase() === "n" && $("skip")?.click());
setInterval(keepWatching, WATCH_AGAIN_MS);

drawStanding(table.tournament);
open({ offersFor, presses, draw, onShown, onPreferences: keepPace });
keepPace();
if (location.hash === "#moved") {
  history.replaceState(null, "", location.pathname);
  showNews([`You are now at table ${table.tournament.table_number}.`]);
}
