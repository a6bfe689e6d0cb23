// The hand in words: the log, what a screen reader hears, and the sounds.
import { cardName, element, withRedCards } from "../table/pieces.js";
import { sound } from "./sounds.js";

const SOUNDS = { blinds: "chips", call: "chips", raise: "chips", gather: "chips", check: "check", fold: "fold", board: "card", show: "card", discard: "fold" };
const SUITS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };
const ANNOUNCEMENTS_KEPT = 40;

const aloud = (line) => line.replace(/(10|[2-9TJQKA])([♣♦♥♠])/g, (_, rank, suit) => `${cardName(rank.replace("10", "T") + SUITS[suit])},`);

const list = document.querySelector("#log ol");
const showNewest = () => (list.scrollTop = list.scrollHeight);
new ResizeObserver(showNewest).observe(list);

function logLine(kind, ...parts) {
  const line = element("li", "", ...parts);
  line.dataset.kind = kind;
  return line;
}

/** `before` and `after` are the news on either side of the hand. */
export function writeLog(before, frames, after, amounts) {
  const news = (lines) => lines.map((line) => logLine("news", line));
  const hand = frames.filter((frame) => frame.log).map((frame) => logLine(frame.kind, ...withRedCards(amounts.inText(frame.log))));
  list.replaceChildren(...news(before), ...hand, ...news(after));
  showNewest();
}

export function announce(frame, viewer, amounts, withSound) {
  const announcer = document.getElementById("announcer");
  const made = ["deal", "board", "draw"].includes(frame.kind) && frame.made ? ` You have: ${frame.made}.` : "";
  if (frame.log) announcer.append(element("p", "", aloud(amounts.inText(frame.log)) + made));
  while (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstChild.remove();
  const name = frame.kind === "award" ? (frame.seats[viewer]?.won ? "win" : "chips") : SOUNDS[frame.kind];
  if (name && withSound) sound(name);
}
