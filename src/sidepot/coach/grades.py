"""Grades, by the value lost and never by the result."""

from collections.abc import Sequence

from sidepot.bots import Bot
from sidepot.cards.card import UNKNOWN
from sidepot.coach.explain.reasons import Reasons
from sidepot.coach.leaks import leak_of
from sidepot.coach.results import GRADES, Decision
from sidepot.coach.search.decision import search_decision
from sidepot.coach.turns import view_at
from sidepot.rules import Act, Action, View

__all__ = ["grade", "review_hand", "view_at"]

_MARKS = (0.25, 1.0, 3.0)  # big blinds lost: an inaccuracy, a mistake and a blunder


def grade(view: View, opponents: Sequence[Bot | None], played: Action, *, effort: float = 1) -> Decision:
    """One decision by the seat to act. The arguments are those of `advise`."""
    search = search_decision(view, opponents, played, effort)
    played = played.with_mask(view.hole)
    best = search.best
    reasons = Reasons(search)
    loss = search.loss(played)
    level = (played != best) + sum(loss >= mark for mark in _MARKS)
    leak = leak_of(view, played, search.surest(played), reasons.chance > 1 / len(view.live)) if level > 1 else ""
    at, choices = len(view.state.events), search.choices
    return Decision(at, view.street, played, best, choices, loss, GRADES[level], reasons.why, leak, search.caveats)


def review_hand(view: View, opponents: Sequence[Bot | None], *, effort: float = 1) -> list[Decision]:
    """Each of the seat's bets and discards, in order, judged by what it knew at the time.

    Where a history doesn't show the seat's cards or the board, there is nothing to grade.
    """
    decisions = []
    for number, event in enumerate(view.events):
        if isinstance(event, Act) and event.seat == view.seat and event.action.kind != "face":
            then = view_at(view, number)
            if UNKNOWN not in (*then.hole, *then.board, *event.action.cards):
                decisions.append(grade(then, opponents, event.action, effort=effort))
    return decisions
