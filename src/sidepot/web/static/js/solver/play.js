// Playing a spot against its solution. The server deals, plays the other seat, and weighs each choice.
import { percent, split } from "../study/cards.js";
import { element } from "../table/pieces.js";
import { byId, call, page, say } from "./calling.js";
import { button, chips, faces, label, withUnit } from "./words.js";

const VERBS = { check: "checks", call: "calls", fold: "folds", bet: "bets", raise: "raises to" };

const SLOW_MS = 400;

const url = `${page.dataset.url}/play`;
const deal = () => send(url, { side: byId("side").value });

async function send(to, body) {
  if (page.dataset.state === "working" && body) return;
  page.dataset.state = "working";
  const slow = setTimeout(() => say("loading", "quick" in page.dataset ? "Solving the next street…" : "Dealing…"), SLOW_MS);
  const { value, trouble, status } = await call(to, body);
  clearTimeout(slow);
  say("loading", "");
  if (status === 409) return send(url); // another tab has played on
  page.dataset.state = "ready";
  say("trouble", trouble);
  if (!value) return;
  if (!value.hand) return deal();
  draw(value);
  if (body) (value.hand.ending ? byId("plays").firstChild : byId("prompt")).focus({ preventScroll: true });
}

function draw({ version, choices, sound, lost, hand }) {
  const { side, stacks, bets, ending } = hand;
  const own = Number(side === "ip");
  const seat = (name, index, made) => [element("strong", "", name), element("br"), made ?? `${chips(stacks[index])} behind${bets[index] && !ending ? ` · ${chips(bets[index])} in` : ""}`];
  byId("side").value = side;
  byId("score").textContent = choices ? `${sound} of ${choices} choice${choices === 1 ? "" : "s"} sound · ${withUnit(lost)} given up in all` : "You get a hand from your range, and the solution plays the other seat.";
  byId("their-cards").replaceChildren(...(ending?.shown ? faces(split(ending.shown)) : [0, 1].map(() => element("span", "unseen-card"))));
  byId("own-cards").replaceChildren(...faces(split(hand.cards)));
  byId("board").replaceChildren(...faces(hand.board));
  byId("theirs").replaceChildren(...seat("The solution", 1 - own, ending?.shown_hand));
  byId("own").replaceChildren(...seat("You", own, ending?.own_hand));
  byId("pot").textContent = `Pot ${chips(hand.pot)}`;
  byId("prompt").textContent = prompt(hand);
  const play = (action) => {
    const look = /\d/.test(action) ? "gold" : action.replace("check", "call");
    return button(`button ${look}`, () => send(`${url}/actions`, { version, action }), label(action === "call" ? `call ${bets[1 - own] - bets[own]}` : action));
  };
  byId("plays").replaceChildren(...(ending ? [button("button gold", deal, "Next hand")] : hand.actions.map(play)));
  const verdicts = hand.verdicts.map((verdict) => verdictTile(verdict, hand.line)).reverse();
  byId("verdicts").replaceChildren(...(verdicts.length ? verdicts : [element("p", "empty", "After each choice, you see here what it was worth.")]));
}

/** What has happened since the player's last choice. */
function prompt({ line, verdicts, ending }) {
  const news = line.slice((verdicts.at(-1)?.step ?? -1) + 1).map(({ name, player }, index, steps) => {
    const [verb, size] = name.split(" ");
    if (player) return `The solution ${VERBS[verb]}${size ? ` ${chips(Number(size))}` : ""}.`;
    return index && !steps[index - 1].player ? "And another." : "A card comes.";
  });
  const result = ({ won }) => (won ? `You ${won > 0 ? "win" : "lose"} ${chips(Math.abs(won))}.` : "You win nothing.");
  return [...news, ending ? result(ending) : "Your turn."].join(" ");
}

/** Why a choice can cost something although the solution makes it. */
function lockNote({ played, options, sound, locked }) {
  if (!locked) return sound || !("locked" in page.dataset) ? "" : "This solution has locks. The values are those against players who keep to them.";
  const followed = options.find(({ name }) => name === played).share > 0.005;
  const best = options.reduce((one, other) => (other.value > one.value ? other : one));
  const why = "This hand was locked here, so “How often” shows the lock, and not the best play.";
  return sound || !followed ? why : `${why} You followed the lock, but against the answer to it “${label(best.name)}” earns more.`;
}

function verdictTile(verdict, line) {
  const { step, played, options, loss, sound } = verdict;
  const grade = element("span", "grade", sound ? "Sound" : "Costly");
  grade.dataset.grade = sound ? "best" : "mistake";
  const headline = element("div", "headline", element("h2", "", grade, ` ${label(played)}`), element("strong", sound ? "muted" : "loss", loss >= 0.05 ? `−${withUnit(loss)}` : "Nothing lost"));
  const row = (tag, className, first, ...rest) => element("tr", className, element("th", "", first), ...rest.map((fact) => element(tag, "", fact)));
  const rows = options.map(({ name, share, value }) => row("td", name === played ? "best" : "", label(name), percent(share, 0), chips(value)));
  const link = element("a", "", "See the whole range here");
  link.href = `${page.dataset.page}#${new URLSearchParams({ line: line.slice(0, step).map(({ name }) => name) })}`;
  const note = [lockNote(verdict)].filter(Boolean).map((text) => element("p", "padlocked", text));
  return element("article", "tile verdict", headline, ...note, element("table", "values", row("th", "muted", "With your hand", "How often", "Value"), ...rows), link);
}

byId("side").addEventListener("change", deal);
await send(url);
