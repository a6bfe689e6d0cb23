"""What the coach says. Each result goes to JSON and back with msgspec.

A discard is kept as a mask over the sorted hand: `action.with_cards(view.hole)` names its cards.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from sidepot.rules import Action

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
Mark: TypeAlias = Literal["exploit", "missed read"]
# What stands for sound play: a solve, the nearest chart, or in a game that has neither, a search against Pro's model.
Basis: TypeAlias = Literal["solved", "chart", "search"]

VERSION = 2  # of a decision. Those of version 1 were graded by the search against the seated opponents alone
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
    top: bool = True  # it is the best, or about equal to it
    share: float = 0.0  # how often sound play takes it with this hand


def strategy_of(choices: list[Choice]) -> dict[str, float]:
    """By action, in PHH's notation."""
    return {str(choice.action): choice.share for choice in choices if choice.share}


class Against(Struct, frozen=True):
    """The second voice: what wins most from these very opponents."""

    best: Action
    choices: list[Choice]
    loss_bb: float  # of the choice played, or of sound play's in a hint. 0 where the difference is within the error
    why: str
    caveats: tuple[str, ...]


class Hint(Struct, frozen=True):
    """What sound play does."""

    choices: list[Choice]  # from folding up to the largest raise
    best: Action
    why: str
    idea: str  # a key of `explain.ideas.IDEAS`, or empty
    caveats: tuple[str, ...]
    tip: str = ""  # a read on these opponents, where another choice clearly wins more from them
    against: Against | None = None

    @property
    def strategy(self) -> dict[str, float]:
        return strategy_of(self.choices)


class Decision(Struct, frozen=True):
    event: int  # how many of the view's events came before it
    street: int
    played: Action
    best: Action
    choices: list[Choice]
    loss_bb: float  # the best choice's value, less that of the one played
    grade: Grade
    why: str
    leak: str  # a key of `leaks.kinds.LEAKS`, or empty for a best or good choice
    caveats: tuple[str, ...]
    version: int = 1
    basis: Basis = "search"
    idea: str = ""  # as in a hint
    mark: Mark | None = None
    tip: str = ""  # the read that was missed
    read: Action | None = None  # and what it calls for
    against: Against | None = None  # None where no opponent's odds are known
    situation: str = ""  # in hold'em, as `leaks.situations` names it
    by_prizes: bool = False  # its values are by ICM

    @property
    def strategy(self) -> dict[str, float]:
        return strategy_of(self.choices)

    @property
    def erred(self) -> bool:
        return self.grade not in ("best", "good")

    @property
    def cost_bb(self) -> float:
        """What counts towards the value lost: nothing for a close choice, or for an exploit."""
        return self.loss_bb if self.erred else 0.0
