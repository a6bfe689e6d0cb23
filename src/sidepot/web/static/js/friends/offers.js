// What the controls offer while it is not the player's turn: choosing ahead, and whatever gets them back into the game.
import { element } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);

/** `{prompt, buttons}`. A button is `[id, words, command, gold]`, where the page takes a command that is only a name. */
export function offersFor(table, amounts) {
  const { you, members, display, terms } = table;
  const { status, seat } = members[you.id];
  const hosting = table.host === you.id;
  const seated = members.filter((member) => member.seat !== null).length;
  const hasRoom = seated < table.seats.length;
  const show = you.may_show && ["show-cards", "Show cards", { do: "show", hand: table.hand }];
  const review = you.latest_hand && ["review", "Review last hand", "review"];
  const offer = (prompt, ...buttons) => ({ prompt: prompt ?? amounts.inText(display.scene.prompt), buttons: buttons.filter(Boolean) });

  if (table.game_over) return offer(null, show, ["to-sheet", "See the sheet", "sheet", true]);
  if (table.paused) return offer(null, you.may_resume && ["resume", "Resume", { do: "pause", on: false }, true]);
  const botGivesWay = members.some((member) => member.bot && member.seat !== null);
  const sit = seat === null && (hasRoom || botGivesWay) && ["sit", "Take a seat", { do: "sit" }, true];
  if (!table.started && hosting) {
    const ready = members.filter((member) => member.status === "playing").length > 1;
    const invite = ["invite-friends", "Invite friends", "invite", !ready];
    return offer(null, invite, sit || (hasRoom && ["fill", "Fill with bots", "fill"]), ready && ["start", "Start", "start", true]);
  }
  if (seat === null) return offer(`You are watching. ${display.scene.prompt}`, sit, status === "left" && ["to-sheet", "See the sheet", "sheet"]);
  const inHand = display.scene.deal_order.includes(table.seat);
  if (status === "broke") return offer(inHand ? null : "You are out of chips.", review, ["rebuy", `Rebuy ${amounts.show(terms.stack)}`, { do: "top_up" }, true]);
  if (status === "sitting_out") return offer(inHand ? "You sit out from the next hand." : "You are sitting out.", ["back", "I’m back", { do: "sit_out", on: false }, true]);
  if (status === "waiting" && you.post) return offer("You post a big blind, and play as soon as you may.", ["wait", "Wait for the big blind", { do: "prefer", post: false }]);
  if (status === "waiting") return offer("You play when the big blind reaches you.", ["post", `Post ${amounts.show(terms.big_blind)} to play sooner`, { do: "prefer", post: true }, true]);
  if (!inHand && display.scene.deal_order.length) return offer("You play from the next hand.");
  return offer(null, show, table.hand_over && inHand && ["review", "Review this hand", "review"]);
}

/** Buttons that stay as they were keep their focus. */
export function drawOffers(buttons, press) {
  const key = JSON.stringify(buttons);
  if ($("offers").dataset.key === key) return;
  $("offers").dataset.key = key;
  const nodes = buttons.map(([id, words, command, gold]) =>
    Object.assign(element("button", gold ? "button gold" : "button", words), { id, onclick: () => press(command) }),
  );
  $("offers").replaceChildren(...nodes);
}

/** They lie where the sizes do, so that a press that comes as the turn does can't fold or call. */
export function drawAhead(table, amounts, press) {
  const { to_call: chips, ahead } = table.you;
  $("ahead").hidden = chips === null || Boolean(table.legal) || table.paused;
  if ($("ahead").hidden) return;
  const words = { check_fold: chips ? "Fold" : "Check/fold", call: chips ? `Call ${amounts.show(chips)}` : "Check", call_any: "Call any" };
  for (const button of $("ahead").querySelectorAll("button")) {
    const chosen = ahead === button.value;
    Object.assign(button, { textContent: words[button.value], ariaPressed: chosen });
    button.onclick = () => press({ do: "act_ahead", version: table.version, action: chosen ? null : button.value, chips });
  }
}
