"""What each choice is worth, and which to make."""

from collections.abc import Sequence

from sidepot.bots import Bot
from sidepot.coach.explain.reasons import Reasons
from sidepot.coach.results import Advice
from sidepot.coach.search.decision import search_decision
from sidepot.rules import Action, View


def advise(view: View, opponents: Sequence[Bot | None], played: Action | None = None, *, effort: float = 1) -> Advice:
    """For the seat to act. `played` is valued beside the usual choices.

    `opponents` is by seat: a bot with its memory at the deal, or None for one's own seat and for a stranger.
    An `effort` of 1 takes under a second, and four times as much halves the error. The advice depends on nothing else.
    """
    search = search_decision(view, opponents, played, effort)
    return Advice(search.choices, search.best, search.exact, search.caveats, Reasons(search).why)
