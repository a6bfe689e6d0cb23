// The line over a tournament's table: the level, the time to the next, your place, the average stack and the next prize.
const TICK_MS = 500;
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en-US", { type: "ordinal" });
const chips = (amount) => amount.toLocaleString("en-US");
const figures = [...document.querySelectorAll("#standing > div")];

let shown = null;
let since = 0;

export const ordinal = (place) => `${place}${ENDINGS[ordinals.select(place)]}`;

/** Its seconds count from the first time that it is drawn. */
export function drawStanding(tournament) {
  if (tournament !== shown) [shown, since] = [tournament, performance.now()];
  const { you, left, paid, level, over } = tournament;
  const words = [
    ["Level", level, "Level "],
    over ? ["Players", tournament.entrants, "Players "] : timeToNext(tournament, (performance.now() - since) / 1000),
    you && (!you.out || over) ? ["Place", over ? ordinal(you.place) : `${you.place} of ${left}`] : ["Left", left, "Left "],
    ["Average", chips(tournament.average), "Avg "],
    [left > paid || over ? `${ordinal(Math.min(paid, left))} wins` : "Next prize", chips(tournament.next_prize), "Prize "],
  ];
  words.forEach(([name, value, short = ""], nth) => {
    const [term, figure] = figures[nth].children;
    [term.textContent, figure.textContent, figure.dataset.short] = [name, value, short];
  });
  figures[4].classList.toggle("bubble", left === paid + 1 && paid > 1);
}

export function outlook({ table_number: table, next_level: next, left, entrants, paid, over }) {
  const prizes = paid === 1 ? "The winner takes all." : `The last ${paid} win prizes.`;
  return over ? "It is over." : `This is table ${table}. ${left} of ${entrants} players are left. ${prizes} The next level has ${next}.`;
}

function timeToNext({ paused, break_seconds: rest, hands_left: hands, seconds_left: seconds, clock_runs_for: runs }, passed) {
  if (paused) return ["Clock", "Paused"];
  if (rest !== null) return ["Break", minutes(rest - passed), "Break "];
  if (seconds !== null) return ["Next in", minutes(seconds - Math.min(passed, runs ?? Infinity))];
  return ["Next in", hands === null ? "–" : `${hands + 1} hand${hands ? "s" : ""}`];
}

function minutes(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

setInterval(() => shown && drawStanding(shown), TICK_MS);
