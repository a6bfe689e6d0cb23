// Draws one frame of a hand. It knows no rules and no timing: see motion.js and playback.js.
import { FACE_NAMES, card, element, facePicture, pile, sprite } from "./pieces.js";
import { spotOf } from "./spots.js";

const POTS_WITH_CHIPS = 3;

function write(node, text) {
  node.hidden = !text;
  if (node.textContent !== text) node.textContent = text ?? "";
}

function withoutChips(state, frame, rebuy) {
  if (state.out) return "Out";
  if (state.all_in && frame.pot) return "All-in";
  return rebuy ? "Rebuying" : "No chips";
}

/** Of several boards, the number of the one that is meant. */
const boardMark = (run) => (run ? Object.assign(element("abbr", "run-mark", run), { title: `Board ${run}` }) : "");

function writeHand(node, name, run) {
  node.hidden = !name;
  node.replaceChildren(name ? boardMark(run) : "", name);
}

/** The amount is apart, since a small table leaves it to the chips beside the seat. */
function drawBubble(bubble, { says, saysOf, amount, did }, amounts) {
  const verb = says.replace(/ to$/, "");
  const sum = amount ? element("span", "sum", `${says.slice(verb.length)} ${amounts.brief(amount)}`) : "";
  bubble.replaceChildren(boardMark(saysOf), verb, sum);
  bubble.hidden = !says;
  bubble.dataset.kind = did;
}

function buildSeat(player, place, mine) {
  const parts = {
    portrait: Object.assign(element("img", "portrait"), { src: player.portrait, alt: "" }),
    expression: Object.assign(element("img", "expression"), { hidden: true }),
    drew: element("span", "drew"),
    name: element("span", "name", player.name),
    stack: element("span", "stack"),
    hole: element("div", "hole"),
    position: element("abbr", "position"),
    bubble: element("span", "bubble"),
    made: element("span", "made"),
    bet: element("div", "bet"),
  };
  const { portrait, expression, drew, name, stack, hole, position, bubble, made, bet } = parts;
  write(position, player.position);
  const node = element("div", "seat", portrait, expression, hole, element("div", "plate", name, stack, drew), position, bubble, made);
  node.classList.toggle("mine", mine);
  node.classList.toggle("vacant", !player.name);
  node.setAttribute("role", "group");
  node.setAttribute("aria-label", player.name || "Empty seat");
  if (player.meaning) node.title = `${player.name}. ${player.meaning}`;
  for (const placed of [node, bet]) Object.assign(placed.dataset, place);
  return { ...parts, node, place, rebuy: player.rebuy };
}

export class TableView {
  constructor(stage) {
    this.stage = stage;
  }

  /** Lay the table for a hand: see story.js. */
  lay(hand) {
    this.viewer = hand.viewer;
    this.button = hand.button;
    this.seats = hand.players.map((player, index) =>
      buildSeat(player, spotOf(index, hand.viewer, hand.players.length), index === hand.viewer),
    );
    this.board = element("div", "board");
    this.board.setAttribute("role", "group");
    this.board.setAttribute("aria-label", "Board");
    this.pots = element("div", "pots");
    this.verdict = element("div", "verdict");
    const dealer = sprite("chips.svg#dealer", 40, 40, "dealer");
    Object.assign(dealer.dataset, this.seats[hand.button].place);
    const cloth = [element("div", "felt"), sprite("wordmark.svg#wordmark", 220, 64, "logo")];
    const seats = this.seats.flatMap((seat) => [seat.node, seat.bet]);
    this.root = element("div", "table", ...cloth, this.board, this.pots, this.verdict, dealer, ...seats);
    dealer.classList.toggle("put-away", Boolean(hand.idle));
    this.root.classList.toggle("roomy", this.seats.length <= 6);
    this.root.classList.toggle("boardless", !hand.boardCards);
    this.board.ariaHidden = !hand.boardCards;
    this.root.dataset.hole = hand.holeCards;
    this.stage.replaceChildren(this.root);
  }

  /** `look` is `{amounts}`. */
  draw(frame, look) {
    this.seats.forEach((seat, index) => this.#drawSeat(seat, index, frame, look));
    this.#drawBoards(frame);
    this.#drawPots(frame, look);
    writeHand(this.verdict, frame.verdict, frame.run);
  }

  // Several boards share the place of one, each in a row that shows the tops of its cards.
  #drawBoards({ board, boards, run, highlight }) {
    if (this.board.querySelectorAll(".run").length !== boards.length) {
      this.board.replaceChildren(...boards.map((_, nth) => element("div", "run", boardMark(nth + 1), element("div"))));
      this.board.classList.toggle("several", boards.length > 0);
      this.board.style.setProperty("--runs", boards.length);
    }
    if (!boards.length) this.#drawCards(this.board, board, highlight);
    boards.forEach((codes, nth) => {
      const row = this.board.children[nth];
      row.classList.toggle("aside", nth + 1 !== run);
      this.#drawCards(row.lastChild, codes, nth + 1 === run ? highlight : []);
    });
  }

  #drawSeat(seat, index, frame, look) {
    const state = frame.seats[index];
    const mine = index === this.viewer;
    const { cards } = state;
    const marks = { folded: state.folded || state.out, acting: frame.actor === index, winner: state.won > 0, shown: cards.some(Boolean) };
    for (const [mark, on] of Object.entries(marks)) seat.node.classList.toggle(mark, on);
    write(seat.stack, state.stack ? look.amounts.brief(state.stack) : withoutChips(state, frame, seat.rebuy));
    drawBubble(seat.bubble, state, look.amounts);
    write(seat.drew, state.drew === null ? "" : state.drew ? `Drew ${state.drew}` : mine ? "Pat" : "Stood pat");
    this.#drawFace(seat, marks.folded ? "" : state.face);
    writeHand(seat.made, mine ? frame.made : "", state.made_on);
    const highlight = state.wonEarlier ? [] : frame.highlight;
    // In a fan the last cards lie on top, so the ones that won go there.
    this.#drawCards(seat.hole, cards.toSorted((a, b) => highlight.includes(a) - highlight.includes(b)), highlight);
    const chips = state.won || state.bet;
    seat.bet.hidden = !chips;
    seat.bet.classList.toggle("won", marks.winner);
    seat.bet.replaceChildren(...(chips ? [pile(chips), element("span", "amount", look.amounts.brief(chips))] : []));
  }

  #drawFace({ node, expression }, face) {
    node.classList.toggle("expressive", Boolean(face));
    expression.hidden = !face;
    if (face && expression.alt !== FACE_NAMES[face]) Object.assign(expression, { src: facePicture(face), alt: FACE_NAMES[face] });
  }

  // Cards that stay keep their elements, so that one in flight is not cut short.
  #drawCards(holder, codes, highlight) {
    const spare = [...holder.children];
    const nodes = codes.map((code) => {
      const at = spare.findIndex((node) => (node.dataset.card ?? null) === code);
      return at < 0 ? card(code) : spare.splice(at, 1)[0];
    });
    for (const node of spare) node.remove();
    holder.style.setProperty("--count", Math.max(2, codes.length));
    codes.forEach((code, index) => {
      const node = nodes[index];
      if (holder.children[index] !== node) holder.insertBefore(node, holder.children[index] ?? null);
      const lit = highlight.includes(code);
      node.classList.toggle("lit", lit);
      node.classList.toggle("unlit", !lit && highlight.length > 0);
    });
  }

  #drawPots({ pots: gathered, pot: total }, look) {
    const pots = gathered.length ? gathered : [0];
    const many = pots.length > POTS_WITH_CHIPS;
    const nodes = pots.map((amount, index) => {
      const name = pots.length === 1 ? "Pot" : index ? "Side" : "Main";
      // A lone pot counts the bets in front of the players too, as a player sizing a bet would.
      const figure = pots.length === 1 ? total : amount;
      const label = element("span", "amount", element("small", "", name), ` ${look.amounts.brief(figure)}`);
      const node = element("div", "pot", ...(amount ? [pile(amount, pots.length === 1 ? 3 : 1)] : []), label);
      node.hidden = !figure;
      return node;
    });
    this.pots.classList.toggle("many", many);
    this.pots.replaceChildren(...nodes);
  }
}
