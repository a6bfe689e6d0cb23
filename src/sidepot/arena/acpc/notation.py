"""State lines and actions, to and from the engine's hands."""

import re
from typing import NamedTuple

from sidepot.cards.card import UNKNOWN, Cards, parse_cards, write_cards
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules import Act, Action, DealBoard, DealHole, Event, Hand, Show, State, View

_CARDS = r"(?:[2-9TJQKA][cdhs])*"
_ACTION = r"[fck]|[rb][0-9]{0,10}"
_STATE = re.compile(
    rf"MATCHSTATE:([0-9]):([0-9]{{1,20}}):((?:{_ACTION}|/)*):({_CARDS}(?:\|{_CARDS})+)((?:/{_CARDS})*)",
    re.IGNORECASE | re.ASCII,
)


class MatchState(NamedTuple):
    position: int
    hand_id: int
    betting: str
    holes: tuple[Cards, ...]  # empty where hidden
    board: Cards

    @classmethod
    def read(cls, line: str) -> "MatchState":
        if not (found := _STATE.fullmatch(line)) or int(found[1]) > found[4].count("|"):
            raise InvalidError(f"can't read {quoted(line, 120)} as MATCHSTATE:position:hand:betting:cards")
        holes, board = tuple(map(parse_cards, found[4].split("|"))), parse_cards(found[5].replace("/", ""))
        return cls(int(found[1]), int(found[2]), found[3].lower(), holes, board)

    def dealt(self, hand: Hand) -> Hand:
        """Other seats' cards are unknown, even where a dealer gives them away."""
        for seat, hole in enumerate(self.holes):
            hand = hand.apply(DealHole(seat, hole if seat == self.position else (UNKNOWN, UNKNOWN)))
        return hand

    def played(self, hand: Hand) -> Hand:
        """The dealt hand, after all of this line's betting."""
        for street, betting in enumerate(self.betting.split("/")):
            for word in re.findall(_ACTION, betting):
                if (seat := hand.state.actor) is None or street != hand.state.street:
                    raise IllegalError(f"{quoted(word)} comes in the wrong round")
                hand = hand.apply(Act(seat, read_action(word, hand.view(seat))))
                while hand.state.actor is None and not hand.state.over:
                    hand = hand.apply(self._next_event(hand))
        if hand.state.board != self.board or (not hand.state.over and hand.state.street != self.betting.count("/")):
            raise IllegalError("the board and the betting don't end in the same round")
        return hand

    def _next_event(self, hand: Hand) -> Event:
        state = hand.state
        if not state.to_show:
            return DealBoard(self.board[len(state.board) :][: state.cards_due])
        if not self.holes[seat := state.to_show[0]]:
            raise IllegalError(f"the betting is over, but position {seat} shows no cards")
        return Show(seat, self.holes[seat])


def write_state(view: View, hand_id: int) -> str:
    """From a view, so that there is no hidden card to send."""
    board = [cards for cards in (view.board[:3], view.board[3:4], view.board[4:]) if cards]
    betting = [""] * (len(board) + 1)
    for street, _, action in view.history:
        betting[street] += write_action(action, view.state, street)
    holes = "|".join(write_cards(view.hole if seat == view.seat else shown) for seat, shown in enumerate(view.shown))
    return f"MATCHSTATE:{view.seat}:{hand_id}:{'/'.join(betting)}:{'/'.join([holes, *map(write_cards, board)])}"


def write_action(action: Action, state: State, street: int) -> str:
    if action.kind != "raise":
        return action.kind[0]
    return "r" if state.game.structure.fixed_sizes else f"r{_paid_before(state, street) + action.to}"


def read_action(word: str, view: View) -> Action:
    """For the seat to act. A raise of the wrong size is refused in the protocol's own amounts."""
    if not re.fullmatch(_ACTION, word := word.lower()):
        raise InvalidError(f"{quoted(word)} is no action: write f, c or r, with a total after r at no-limit")
    if word[0] not in "rb":
        return Action.fold() if word == "f" else Action.call()
    least, most, before = view.min_raise_to, view.max_raise_to, _paid_before(view.state, view.street)
    if least is None or most is None:
        raise IllegalError(f"no raise is allowed: {view.legal.no_raise}")
    if view.state.game.structure.fixed_sizes:
        if word[1:]:
            raise IllegalError("a raise at limit is a bare r")
        return Action.raise_to(least)
    if not word[1:] or not least <= int(word[1:]) - before <= most:
        raise IllegalError(f"a raise is a total for the whole hand, here from r{before + least} to r{before + most}")
    return Action.raise_to(int(word[1:]) - before)


def _paid_before(state: State, street: int) -> int:
    """What it cost to reach this street."""
    prices = {0: max(state.setup.blinds)} | {on: action.to for on, _, action in state.history if action.to}
    return sum(price for on, price in prices.items() if on < street)
