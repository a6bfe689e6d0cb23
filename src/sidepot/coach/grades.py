"""Grades, by the value lost against sound play and never by the result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sidepot.bots import Bot
from sidepot.cards.card import UNKNOWN
from sidepot.coach.leaks.kinds import leak_of
from sidepot.coach.leaks.situations import situation_of
from sidepot.coach.results import VERSION, Decision
from sidepot.coach.search.decision import checked
from sidepot.coach.turns import known_events, view_at
from sidepot.coach.verdict.judging import Judged, judged
from sidepot.coach.verdict.searching import Searched, can_be_read
from sidepot.rules import Act, Action, Hand, View
from sidepot.solver.sound.hand import has_sound_play

__all__ = ["first_grades", "grade", "review_hand", "view_at"]


def grade(view: View, opponents: Sequence[Bot | None], played: Action, *, effort: float = 1) -> Decision:
    """One decision by the seat to act. The arguments are those of `advise`.

    A sound choice is never marked down, and an unsound one is never held up as best.
    Where the view has prizes, it is graded by ICM.
    """
    played, readable = checked(view, played, effort) or played, can_be_read(view, opponents)
    sound = judged(view, played, effort)
    decision, best = _decision(view, played, sound), sound.measure.best
    if not readable:
        return decision
    searched = Searched.of(view, opponents, played, effort, also=best)
    decision = replace(decision, against=searched.against(played))
    if not decision.erred:
        read = searched.missed_read(played, sound.measure.step)
        return replace(decision, mark="missed read", tip=searched.tip(read, played), read=read) if read else decision
    if why := searched.exploit(played, best):
        return replace(decision, grade="good", mark="exploit", why=why, idea="", leak="")
    return decision


def review_hand(view: View, opponents: Sequence[Bot | None], *, effort: float = 1) -> list[Decision]:
    """Each of the seat's bets and discards, in order, judged by what it knew at the time.

    Where a history doesn't show the seat's cards or the board, there is nothing to grade.
    """
    return [grade(then, opponents, played, effort=effort) for then, played in _turns(view)]


def first_grades(view: View) -> list[Decision]:
    """The seat's decisions before the flop in hold'em, by the nearest chart. They take a few milliseconds a hand."""
    decisions = []
    for then, played in _turns(view) if has_sound_play(view.state.game) else ():
        if then.street:
            break
        decisions.append(_decision(then, played, judged(then, played, 1, cheap=True)))
    return decisions


def _turns(view: View) -> Iterator[tuple[View, Action]]:
    hand = Hand.start(view.state.setup)
    for event in known_events(view):
        if isinstance(event, Act) and event.seat == view.seat and event.action.kind != "face":
            then = hand.view(view.seat)
            if UNKNOWN not in (*then.hole, *then.board, *event.action.cards):
                yield then, event.action
        hand = hand.apply(event)


def _decision(view: View, played: Action, sound: Judged) -> Decision:
    measure, reason, basis, caveats, by_prizes = sound
    leak = "" if measure.choice(played).top else leak_of(view, played, measure.best, reason.ahead)
    verdict = measure.loss(played), measure.grade(played), reason.words, leak, caveats
    at = len(view.state.events)
    decision = Decision(at, view.street, played, measure.best, measure.choices, *verdict, VERSION, basis, reason.idea)
    return replace(decision, situation=situation_of(view, reason.ahead), by_prizes=by_prizes)
