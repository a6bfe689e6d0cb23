"""The ideas that a reason can name, and what a reason is made from."""

from collections.abc import Mapping
from typing import NamedTuple

from sidepot.rules import Action, View
from sidepot.solver.core.point import Point

IDEAS = {
    "starting_hands": "Which hands to play",
    "position": "Position",
    "limping": "Raise, don't limp",
    "domination": "A dominated kicker",
    "price": "The price of a call",
    "implied_odds": "Implied odds",
    "value": "Betting for value",
    "protection": "Denying a free card",
    "slow_play": "Keeping worse hands in",
    "showdown_value": "A hand for a cheap showdown",
    "bluff": "Bluffing",
    "semi_bluff": "Betting a draw",
    "blocker": "A blocker",
    "bluff_catching": "Catching bluffs",
    "range": "Whom the board suits",
    "multiway": "Several opponents",
    "size": "The size of a bet",
    "short_stack": "A short stack",
}


class Reason(NamedTuple):
    words: str
    idea: str  # a key of IDEAS
    ahead: bool = False  # the hand wins more than its share of showdowns


class Lesson(NamedTuple):
    """One decision to explain."""

    view: View
    point: Point
    row: int  # the seat's own hand, in the point's arrays
    advised: Action
    wrong: Action | None  # the choice played, if it was an error
    mixed: frozenset[str]  # the kinds of action that sound play takes with this hand
    stands_for: Mapping[Action, Action]  # by choice: the point's action of about that size

    @property
    def rival(self) -> int:
        """The last to raise or, where nobody has on this street, the last who did before. Failing that, anyone."""
        view = self.view
        others = [seat for seat in view.live if seat != view.seat]
        raisers = [seat for _, seat, action in view.history if action.kind == "raise" and seat in others]
        acted = [seat for _, seat, _ in view.history if seat in others]
        return (raisers or acted or others)[-1]

    @property
    def behind(self) -> int:
        """How many players are yet to answer what has been bet."""
        return len(self.view.state.round.queue) - 1

    def erred(self, kind: str) -> bool:
        return self.wrong is not None and self.wrong.kind == kind


def players(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return f"{words[count]} player{'s' * (count != 1)}"
