"""What to do now: a hint by sound play, and the way to win most from these very opponents."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from propcache import cached_property

from sidepot.bots import Bot
from sidepot.coach.explain.reasons import Reasons
from sidepot.coach.results import Choice, Hint
from sidepot.coach.search.decision import checked, search_decision
from sidepot.coach.verdict.judging import judged
from sidepot.coach.verdict.searching import Searched, can_be_read
from sidepot.rules import Action, View

_HINT_EFFORT = 0.15  # somebody is waiting, and only a clear read is wanted


@dataclass(frozen=True)
class Advice:
    choices: list[Choice]  # from folding up to the largest raise
    best: Action
    exact: bool
    caveats: tuple[str, ...]
    why: str
    _view: View = field(repr=False, compare=False)

    @cached_property
    def sound(self) -> Hint:
        """What sound play does here, whoever the opponents are. It is solved when first asked for."""
        return hint(self._view, [None] * len(self._view.players))


def advise(view: View, opponents: Sequence[Bot | None], played: Action | None = None, *, effort: float = 1) -> Advice:
    """For the seat to act: the way to win most from these opponents. `played` is valued beside the usual choices.

    `opponents` is by seat: a bot with its memory at the deal, or None for one's own seat and for a stranger.
    An `effort` of 1 takes under a second, and four times as much halves the error. The advice depends on nothing else.
    """
    search = search_decision(view, opponents, played, effort)
    return Advice(search.choices, search.best, search.exact, search.caveats, Reasons(search).why, view)


def hint(view: View, opponents: Sequence[Bot | None]) -> Hint:
    """For the seat to act: what sound play does, with a tip where these opponents clearly call for something else."""
    checked(view, None, 1)
    readable = can_be_read(view, opponents)
    measure, reason, _, caveats, _ = judged(view, None, 1)
    tip, against = "", None
    if readable:
        searched = Searched.of(view, opponents, measure.best, _HINT_EFFORT)
        tip = searched.tip(searched.missed_read(measure.best, measure.step), measure.best)
        against = searched.against(measure.best)
    return Hint(measure.choices, measure.best, reason.words, reason.idea, caveats, tip, against)


def chart_hint(view: View) -> Hint:
    """Before the flop in hold'em, from the nearest chart alone. It has far less to compile than `hint`."""
    measure, reason, _, caveats, _ = judged(view, None, 1, cheap=True)
    return Hint(measure.choices, measure.best, reason.words, reason.idea, caveats, "", None)
