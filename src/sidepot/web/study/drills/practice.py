"""Asking and answering. Locks are taken in one order: bankroll, question, mistake."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from random import Random

import msgspec
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from sidepot.cards.deck import chance
from sidepot.coach.drills import schedule
from sidepot.coach.drills.chart_spot import ChartSpot
from sidepot.coach.drills.puzzle import Puzzle, Verdict, sizes_in
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.results import Decision
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import ledger
from sidepot.web.play.bankroll.models import Account, Reason
from sidepot.web.study.drills.models import Mistake, Question
from sidepot.web.study.notepad.models import Entry

MISTAKES, OWN = "mistakes", "own"  # the two drills that are not ready-made
POINTS = {MISTAKES: 2, OWN: 0}  # for a right answer; in any other drill, 1
DAILY_POINTS = 30


def on_hand_graded(entry: Entry, decisions: Sequence[Decision], **_: object) -> None:
    if not entry.counted:
        return
    due = timezone.now() + schedule.WAITS[0]
    for decision in filter(schedule.comes_back, decisions):
        Mistake.objects.get_or_create(
            entry=entry, event=decision.event, defaults={"user_id": entry.user_id, "due": due}
        )


def due_now(user: User) -> QuerySet[Mistake]:
    return Mistake.objects.filter(user=user, due__lte=timezone.now()).order_by("due", "id")


def unanswered(user: User, drill: str) -> Question | None:
    """It is asked again, so that nobody can skip to an easy one."""
    questions = Question.objects.filter(user=user, drill=drill, right=None).order_by("asked")
    return (questions.filter(mistake__due__lte=timezone.now()) if drill == MISTAKES else questions).first()


def pose(user: User, drill: str, make: Callable[[Random], Puzzle], mistake: Mistake | None = None) -> Question:
    puzzle = msgspec.json.encode(make(chance(None))).decode()
    return Question.objects.create(user=user, drill=drill, mistake=mistake, puzzle=puzzle)


def pose_mistake(user: User) -> Question | None:
    if (mistake := due_now(user).select_related("entry").first()) is None:
        return None
    if on_chart := mistake.on_chart():
        from sidepot.coach.drills.trainer import ask  # brings in Numba, which the room's start need not wait for

        return pose(user, MISTAKES, partial(ask, on_chart), mistake)
    entry = mistake.entry
    assert entry
    spot = DrillSpot.of(entry.view(), entry.opponents(), mistake.event)
    sizes = next((sizes_in(made) for made in entry.decisions() or () if made.event == mistake.event), ())
    return pose(user, MISTAKES, lambda random: Puzzle(spot.with_other_suits(random), sizes=sizes), mistake)


def points_today(user: User) -> int:
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    return Question.objects.filter(user=user, answered__gte=midnight).aggregate(sum=Sum("points"))["sum"] or 0


def settle(user: User, question: Question, verdict: Verdict) -> None:
    """Only the first answer counts. A guest has no bankroll, and earns no points."""
    purse = nullcontext() if user.is_guest else ledger.locked(pk=ledger.bankroll_of(user).pk)
    now, row = timezone.now(), Question.objects.filter(pk=question.pk)
    with transaction.atomic(), purse as bankroll:
        stored = msgspec.json.encode(verdict).decode()
        if not row.filter(right=None).update(verdict=stored, right=verdict.right, answered=now):
            return
        if question.drill == MISTAKES:
            # Two tabs may each have been asked it: the first answer takes it off the list.
            mistake = due_now(user).select_for_update().filter(pk=question.mistake_id or 0).first()
            if mistake is None:
                return
            mistake.streak, wait = schedule.next_step(mistake.streak, verdict.right)
            mistake.due = None if wait is None else now + wait
            mistake.save(update_fields=["streak", "due"])
        elif not verdict.right and (key := question.posed().chart):
            row.update(mistake=_schedule_miss(user, key.spot, now))
        if bankroll and verdict.right:
            points = max(min(POINTS.get(question.drill, 1), DAILY_POINTS - points_today(user)), 0)
            row.update(points=points)
            ledger.move(bankroll, Reason.POINTS, Account.HOUSE_POINTS, Account.POINTS, points, "Drill")


def _schedule_miss(user: User, spot: ChartSpot, now: datetime) -> Mistake:
    """A spot that was missed before starts again."""
    named = {"user": user, "entry": None, "event": 0, "chart_spot": msgspec.json.encode(spot).decode()}
    mistake = Mistake.objects.filter(**named).first() or Mistake(**named)
    mistake.streak, mistake.due = 0, now + schedule.WAITS[0]
    mistake.save()
    return mistake
