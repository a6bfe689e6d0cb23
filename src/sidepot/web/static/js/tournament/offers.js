// What the controls of a tournament's table offer while it is not the player's turn. See `friends/offers.js`.
import { ordinal } from "./standing.js";

const LOBBY = ["to-standings", "Standings", "lobby"];

export function offersFor(table, amounts) {
  const { tournament, display, members } = table;
  const { you, alone } = tournament;
  const usual = amounts.inText(display.scene.prompt);
  const offer = (prompt, ...buttons) => ({ prompt, buttons: buttons.filter(Boolean) });
  const inHand = display.scene.deal_order.includes(table.seat);
  const review = table.hand_over && inHand && ["review", "Review this hand", "review"];
  const lastReview = (you?.out_in || table.you.latest_hand) && ["review", "Review last hand", you?.out_in ? "reviewKnockOut" : "review"];
  const resume = you?.may_resume && ["resume", tournament.paused ? "Resume" : "End the break", "resume", true];

  if (tournament.over) return offer(you ? finish(tournament) : usual, lastReview, ["to-result", "See the result", "lobby", true]);
  if (!you) return offer(`You are watching. ${usual}`, LOBBY);
  if (you.table && you.table !== table.id) return offer("You are moved to another table…");
  if (you.out) {
    const reEnter = you.may_re_enter && ["re-enter", "Re-enter", "reEnter", true];
    const watch = (tournament.closed || (alone && reEnter)) && ["watch", "Watch", "watch"];
    const leave = alone ? ["hurry", "Skip to the result", "hurry", !reEnter] : !watch && !resume && LOBBY;
    return offer(finish(tournament) + (reEnter || watch ? "" : " You are watching."), reEnter, lastReview, watch, leave, resume);
  }
  if (you.resigned) return offer("You have given up.", LOBBY);
  if (members[table.you.id].status === "sitting_out") return offer("You are sitting out, and still post your blinds.", ["back", "I’m back", { do: "sit_out", on: false }, true]);
  if (!display.scene.deal_order.length) return offer(usual, resume);
  const done = table.hand_over || !inHand || table.seats[table.seat].folded;
  const show = !alone && table.you.may_show && ["show-cards", "Show cards", { do: "show", hand: table.hand }];
  return offer(inHand ? usual : "You play from the next hand.", show, review, alone && done && ["skip", "Next hand", { do: "skip", hand: table.hand }, true]);
}

function finish({ you, entrants }) {
  const prize = you.prize?.toLocaleString("en-US");
  if (you.place === 1 && !you.out) return `You win the tournament, and a prize of ${prize}!`;
  if (you.prize === null) return "You are out of chips.";
  return `You finished ${ordinal(you.place)} of ${entrants}${you.prize ? `, with a prize of ${prize}` : ""}.`;
}
