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
from sidepot.coach.drills.puzzle import Puzzle, Verdict, second_chance
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.results import VERSION, Decision
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import ledger
from sidepot.web.play.bankroll.models import Account, Reason
from sidepot.web.study.drills.models import Mistake, Question
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.review.grading import grade_entry
from sidepot.web.study.review.reviews import open_view

MISTAKES, READS, OWN = "mistakes", "reads", "own"  # the drills that are not ready-made
SCHEDULED = (MISTAKES, READS)
POINTS = {MISTAKES: 2, READS: 2, OWN: 0}  # for a right answer; in any other drill, 1
DAILY_POINTS = 30
_MOST_REGRADED = 3  # hands, while a request waits


def on_hand_graded(entry: Entry, decisions: Sequence[Decision], **_: object) -> None:
    """New grades replace old ones, so what they find no fault with is taken off the schedule."""
    if not entry.counted:
        return
    due = timezone.now() + schedule.WAITS[0]
    faults = {made.event: made.mark == "missed read" for made in decisions if schedule.comes_back(made)}
    scheduled = Mistake.objects.filter(entry=entry).exclude(due=None)
    scheduled.filter(pk__in=[each.pk for each in scheduled if faults.get(each.event) != each.read]).delete()
    for event, read in faults.items():
        Mistake.objects.get_or_create(
            entry=entry, event=event, defaults={"user_id": entry.user_id, "due": due, "read": read}
        )


def due_now(user: User, drill: str = MISTAKES) -> QuerySet[Mistake]:
    return Mistake.objects.filter(user=user, read=drill == READS, due__lte=timezone.now()).order_by("due", "id")


def unanswered(user: User, drill: str) -> Question | None:
    """It is asked again, so that nobody can skip to an easy one."""
    questions = Question.objects.filter(user=user, drill=drill, right=None).order_by("asked")
    return (questions.filter(mistake__due__lte=timezone.now()) if drill in SCHEDULED else questions).first()


def pose(user: User, drill: str, make: Callable[[Random], Puzzle], mistake: Mistake | None = None) -> Question:
    puzzle = msgspec.json.encode(make(chance(None))).decode()
    return Question.objects.create(user=user, drill=drill, mistake=mistake, puzzle=puzzle)


def pose_mistake(user: User, drill: str = MISTAKES) -> Question | None:
    """A hand is graded again first where its grade may not stand, since the answer is judged by today's coach."""
    for _ in range(_MOST_REGRADED + 1):
        if (mistake := due_now(user, drill).select_related("entry").first()) is None:
            return None
        if on_chart := mistake.on_chart():
            from sidepot.coach.drills.trainer import ask  # brings in Numba, which the room's start need not wait for

            return pose(user, drill, partial(ask, on_chart), mistake)
        entry = mistake.entry
        assert entry
        view, opponents = open_view(user, entry), entry.opponents()
        decision = next((made for made in entry.decisions() or () if made.event == mistake.event), None)
        if decision and (decision.version < VERSION or decision.basis == "chart"):
            grade_entry.call(entry.pk)
        elif decision is None or (mistake.read and not any(opponents)):  # the bots have changed since
            mistake.delete()
        else:
            spot = DrillSpot.of(view, opponents, mistake.event)
            return pose(user, drill, partial(second_chance, spot, decision), mistake)
    raise TooMuchError("the coach is grading your old hands again", 1)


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
        if question.drill in SCHEDULED:
            # Two tabs may each have been asked it: the first answer takes it off the list.
            mistake = due_now(user, question.drill).select_for_update().filter(pk=question.mistake_id or 0).first()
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
