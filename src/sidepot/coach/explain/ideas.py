"""The ideas that a reason can name, and what every reason is made from. The words are in `sentences.toml`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sidepot.coach.phrases import percent, you
from sidepot.rules import Action, View
from sidepot.rules.action import CALL
from sidepot.solver.core.point import Point
from sidepot.solver.prizes import call_price

IDEAS = {
    "starting_hands": "Which hands to play",
    "position": "Position",
    "limping": "Raise, don't limp",
    "domination": "A dominated hand",
    "price": "The price of a call",
    "implied_odds": "Implied odds",
    "value": "Betting for value",
    "protection": "Denying a cheap card",
    "slow_play": "Keeping worse hands in",
    "showdown_value": "A hand for a cheap showdown",
    "bluff": "Bluffing",
    "semi_bluff": "A bet with two ways to win",
    "blocker": "A blocker",
    "bluff_catching": "Catching bluffs",
    "range": "Playing a whole range",
    "multiway": "Several opponents",
    "size": "The size of a bet",
    "short_stack": "A short stack",
    "prizes": "Chips and prize money",
}
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_EDGE = 0.015


class Explanation(NamedTuple):
    words: str
    idea: str  # a key of IDEAS
    ahead: bool = False  # the hand wins more than its share of showdowns


@cache
def sentences() -> dict[str, Explanation]:
    """By name, with their facts still in braces."""
    by_idea = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text("utf-8"))
    return {name: Explanation(words, idea) for idea, named in by_idea.items() for name, words in named.items()}


@dataclass(frozen=True)
class Explainer:
    """One decision to explain. A subclass chooses the sentence, and has a `say_` method for each of its facts."""

    view: View
    point: Point
    row: int  # the seat's own hand, in the point's arrays
    advised: Action = CALL
    played: Action | None = None
    wrong: Action | None = None  # the choice played, if it was an error
    mixed: frozenset[str] = frozenset()  # the kinds of action that sound play often takes with this hand
    stands_for: Mapping[Action, Action] = field(default_factory=dict)  # by choice: the usual size that it counts as

    def reason(self, instead: str = "") -> Explanation:
        """`instead` names a sentence to take the place of the usual one."""
        words, idea, _ = sentences()[self._wrong_size() or instead or self.sentence()]
        return Explanation(re.sub(r"\{(\w+)\}", lambda fact: self._fact(fact[1]), words), idea, self.ahead)

    def sentence(self) -> str:
        raise NotImplementedError

    @property
    def equity(self) -> float:
        """Against the rival's range."""
        raise NotImplementedError

    @property
    def ahead(self) -> bool:
        return self.equity > 0.5

    @property
    def ahead_of_all(self) -> bool:
        return self.ahead

    @property
    def on_the_edge(self) -> bool:
        """Are the chance and the price too near for their figures to explain anything?"""
        return abs(self.equity - self.view.pot_odds) < _EDGE

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in self.view.live if seat != self.view.seat]

    @property
    def rival(self) -> int:
        """The last to raise, on any street. Failing that, the last to act, or anyone."""
        view, others = self.view, self.opponents
        raisers = [seat for _, seat, action in view.history if action.kind == "raise" and seat in others]
        acted = [seat for _, seat, _ in view.history if seat in others]
        return (raisers or acted or others)[-1]

    @property
    def behind(self) -> int:
        """How many players are yet to act."""
        return len(self.view.state.round.queue) - 1

    @property
    def last_bet(self) -> bool:
        """Would a call end the betting against the rival?"""
        called = self.view.state.round.play(CALL)
        return len(self.view.board) == 5 or not (called.stacks[self.view.seat] and called.stacks[self.rival])

    @property
    def raises(self) -> int:
        """On this street, with a bet as one."""
        return sum(street == self.view.street and action.kind == "raise" for street, _, action in self.view.history)

    def erred(self, kind: str) -> bool:
        return self.wrong is not None and self.wrong.kind == kind

    @property
    def overplayed(self) -> bool:
        """Is it a raise that needs explaining: a wrong one, or one made in place of a fold or a call?"""
        raised = self.played is not None and self.played.kind == "raise"
        return self.erred("raise") or (raised and self.advised.kind != "raise" and self._facing_a_bet)

    @property
    def _facing_a_bet(self) -> bool:
        return bool(self.raises and self.view.to_call)

    def say_price(self) -> str:
        return percent(self.view.pot_odds)

    def say_prize_price(self) -> str:
        return percent(call_price(self.view), exact=False)

    def say_advice(self) -> str:
        return you(self.advised, self.view)

    def _wrong_size(self) -> str:
        if not self.wrong or not self.wrong.kind == self.advised.kind == "raise":
            return ""
        if self.wrong.to > self.advised.to:
            return "too_large" if self.ahead else "bluff_too_large"
        return "too_small" if self.ahead else "bluff_too_small"

    def _fact(self, name: str) -> str:
        words: str = getattr(self, f"say_{name.lower()}")()
        return words[0].upper() + words[1:] if name[0].isupper() else words


def pair_of(rank: int) -> str:
    name = RANK_NAMES[rank]
    return f"a pair of {name}{'es' if name == 'six' else 's'}"


def players(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return f"{words[count]} player{'s' * (count != 1)}"
