"""Grades, by the value lost and never by the result."""

from collections.abc import Sequence

from sidepot.bots import Bot
from sidepot.coach.advice import advise
from sidepot.coach.leaks import leak_of
from sidepot.coach.results import GRADES, Decision
from sidepot.rules import Act, Action, Hand, View

__all__ = ["Decision", "grade", "review_hand"]


def grade(view: View, opponents: Sequence[Bot | None], played: Action) -> Decision:
    advice, played = advise(view, opponents, played), played.with_mask(view.hole)
    values = {choice.action: choice.ev_bb for choice in advice.choices}
    loss = values[advice.best] - values[played]
    level = sum(loss > mark for mark in (0, 0.25, 1, 3))
    leak = leak_of(view, played, advice.best, False) if level > 1 else ""
    at = len(view.events)
    return Decision(at, view.street, played, advice.best, advice.choices, loss, GRADES[level], advice.why, leak, ())


def review_hand(view: View, opponents: Sequence[Bot | None]) -> list[Decision]:
    hand, decisions = Hand.start(view.state.setup), []
    for event in view.events:
        if isinstance(event, Act) and event.seat == view.seat and event.action.kind != "face":
            decisions.append(grade(hand.view(view.seat), opponents, event.action))
        hand = hand.apply(event)
    return decisions
