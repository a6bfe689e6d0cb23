"""Grades a whole import: first grades for every hand, then full ones in spare time.

It is a chain of short jobs, so that a hand which someone waits for comes between them. Each queues the next before it
works, so that a hand which fails stops nothing.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet
from django_tasks import TaskContext, task

from sidepot.errors import SidepotError
from sidepot.rules import GAMES
from sidepot.web.core.jobs import SPARE_TIME, queue
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad.grading import record_first_grades
from sidepot.web.study.notepad.models import OUTDATED, PROVISIONAL, UNGRADED, Entry
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review.grading import grade_entry
from sidepot.web.study.review.models import ImportGrading

MOST_IN_FULL = 500  # hands, for one press
_BATCH = 250
_FIRST, _IN_FULL = -15, SPARE_TIME - 5  # after the review of a game, and after the hands that were played here
_NEWEST = 2**63 - 1

_WITHOUT_GRADES = Q(loss_bb=None, game__in=[key for key, game in GAMES.items() if game.hole_cards == 2])
_UNFINISHED = UNGRADED | OUTDATED | PROVISIONAL


@dataclass(frozen=True)
class ReviewStanding:
    hands: int
    graded: int  # in any way
    in_full: int
    first_running: bool
    running: bool

    @property
    def next_in_full(self) -> int:
        return min(self.hands - self.in_full, MOST_IN_FULL)


def standing(upload_id: UUID) -> ReviewStanding:
    grading = ImportGrading.objects.filter(upload=upload_id).first()
    running = grading is not None and queue.standing(grading.job) == "waiting"
    counts = _hands(upload_id).aggregate(all=Count("*"), graded=Count("loss_bb"), left=Count("id", filter=_UNFINISHED))
    first_running = running and grading is not None and not grading.in_full
    return ReviewStanding(counts["all"], counts["graded"], counts["all"] - counts["left"], first_running, running)


def start(upload: Upload) -> None:
    """While it is under way, asking again does nothing."""
    RankedGuard(upload.user).keep_all()
    with transaction.atomic():
        grading, _ = ImportGrading.objects.select_for_update().get_or_create(upload=upload)
        if not grading.job or queue.standing(grading.job) != "waiting":
            grading.job, grading.in_full = give_first_grades.enqueue(str(upload.pk), _NEWEST).id, False
            grading.save()


@task(priority=_FIRST, takes_context=True)
def give_first_grades(context: TaskContext, upload_id: str, before: int) -> None:
    from sidepot.coach.grades import first_grades

    entries = list(without_grades(upload_id).filter(id__lt=before).order_by("-id")[:_BATCH])
    if not entries:
        _hand_on(context, grade_in_full, upload_id, _NEWEST, MOST_IN_FULL)
        return
    _hand_on(context, give_first_grades, upload_id, entries[-1].pk)
    silence, graded = RankedGuard(entries[0].user), []
    for entry in entries:
        with suppress(SidepotError):  # its own review says why
            if not silence.covers(view := entry.view()):
                graded.append((entry, first_grades(view)))
    record_first_grades(graded)


@task(priority=_IN_FULL, takes_context=True)
def grade_in_full(context: TaskContext, upload_id: str, before: int, left: int) -> None:
    """The last in the files first, whatever was played: they are to be a fair sample."""
    unfinished = _hands(upload_id).filter(_UNFINISHED, id__lt=before).order_by("-id")
    if left and (entry_id := unfinished.values_list("id", flat=True).first()):
        _hand_on(context, grade_in_full, upload_id, entry_id, left - 1)
        grade_entry.call(entry_id)


def _hand_on(context: TaskContext, step: Any, upload_id: str, *arguments: int) -> None:
    """Only the chain's latest job may, so that one which is run again forks nothing."""
    with transaction.atomic():
        latest = ImportGrading.objects.filter(upload=UUID(upload_id), job=context.task_result.id)
        if latest.select_for_update().exists():
            latest.update(job=step.enqueue(upload_id, *arguments).id, in_full=step is grade_in_full)


def without_grades(upload_id: UUID | str | OuterRef) -> QuerySet[Entry]:
    """Its hands that could have first grades, and have none."""
    return _hands(upload_id).filter(_WITHOUT_GRADES)


def _hands(upload_id: Any) -> QuerySet[Entry]:
    return Entry.objects.filter(table_id=upload_id).exclude(hole="")  # watched, or with unseen cards
