"""What the coach says. Each result goes to JSON and back with msgspec.

A discard is kept as a mask over the sorted hand: `action.with_cards(view.hole)` names its cards.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from sidepot.rules import Action

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

GRADES: tuple[Grade, ...] = ("best", "good", "inaccuracy", "mistake", "blunder")


class Meter(Struct, frozen=True):
    chance: float  # the share of the pot won, if everyone still in stayed to a showdown
    error: float  # its standard error, or 0 where it is exact
    price: float  # the chance at which a call breaks even, or 0 with nothing to call
    outs: tuple[str, ...] = ()  # such as "Ah": next cards that turn a likely loser into a likely winner
    # By seat, in hold'em: how often each hand of the 13×13 grid would be played this way, with the most as 1.
    grids: dict[int, list[float]] = {}
    summaries: dict[int, dict[str, float]] = {}  # by seat: the share of each kind of hand, strongest first
    caveats: tuple[str, ...] = ()


class Choice(Struct, frozen=True):
    action: Action
    ev_bb: float  # from the decision on, so that folding is 0
    error: float  # the standard error of that value
    gap_error: float = 0.0  # and of its difference from the best choice's, which is smaller: they share their cards
    label: str = ""  # such as "Call 200"
    top: bool = True  # no other choice is surely better, to a tenth of a big blind


def top_choices(choices: list[Choice]) -> list[Action]:
    """One clear best, or several that are about equal."""
    return [choice.action for choice in choices if choice.top]


class Advice(Struct, frozen=True):
    choices: list[Choice]  # from folding up to the largest raise
    best: Action
    exact: bool
    caveats: tuple[str, ...]
    why: str


class Mix(Struct, frozen=True):
    action: Action
    label: str
    share: float  # how often the equilibrium takes it with this hand
    ev_bb: float


class SecondOpinion(Struct, frozen=True):
    """The play that a perfect opponent would call for. It never changes a grade."""

    choices: list[Mix]  # none where the solver has nothing to trust
    says: str
    assumed: str


class Decision(Struct, frozen=True):
    event: int  # how many of the view's events came before it
    street: int
    played: Action
    best: Action
    choices: list[Choice]
    loss_bb: float  # 0 where the difference is within the error
    grade: Grade
    why: str
    leak: str  # a key of `leaks.LEAKS`, or empty for a best or good choice
    caveats: tuple[str, ...]
    version: int = 1
    second_opinion: SecondOpinion | None = None
