"""Grades hands in the background. Those that someone is waiting for go first."""

from collections.abc import Iterable
from typing import Literal

from django.db import transaction
from django.dispatch import Signal
from django_tasks import task

from sidepot.web.core.jobs import SPARE_TIME, queue
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.play.table.hand_ended import HandEnded, Writing
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import OUTDATED, PROVISIONAL, UNGRADED, Entry, Source
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review.models import Grading

# Of one person's hands. A program can play faster than the coach can grade: the rest are graded when asked for.
MOST_WAITING = 200
SHARED_BATCH = 10  # hands. A job for everyone at a shared table, every hand, would hold up its last action
_IN_A_GAME, _OPEN_ON_SCREEN = -10, 10

# Sent with `entry` and `decisions`, inside the transaction that stores them.
hand_graded = Signal()


@task
def grade_entry(entry_id: int) -> None:
    from sidepot.coach.grades import review_hand

    entry = Entry.objects.filter(pk=entry_id).filter(UNGRADED | OUTDATED | PROVISIONAL).first()
    # Grades show in the notepad too, so a copy of a ranked hand in progress gets none until it is asked for later.
    if entry and (entry.source == Source.RANKED or not RankedGuard(entry.user).covers(entry.view())):
        decisions = review_hand(entry.view(), entry.opponents())
        if Entry.objects.filter(pk=entry_id).exclude(phh=entry.phh).exists():  # its prizes were changed meanwhile
            grade_entry.call(entry_id)
            return
        with transaction.atomic():
            record_grades(entry, decisions)
            # Meanwhile it may have been deleted, or have passed from a guest to an account.
            if entry := Entry.objects.filter(pk=entry_id).first():
                hand_graded.send(Entry, entry=entry, decisions=decisions)
    Grading.objects.filter(entry_id=entry_id).delete()


_grade_unasked = grade_entry.using(priority=SPARE_TIME)


@task(priority=SPARE_TIME)
def queue_game(user_id: int, table_id: str) -> None:
    ask_for_many(user_id, Entry.objects.filter(UNGRADED, user=user_id, table_id=table_id).only("user").order_by("id"))


def on_hand_ended(ended: HandEnded) -> Writing:
    place = ended.place

    def write() -> None:
        if ended.entry_id is None:
            return
        if not place.shared:
            _queue_unasked(ended.user.pk, ended.entry_id)
        elif (place.sitting.table.number + place.chair) % SHARED_BATCH == 0:
            queue_game.enqueue(ended.user.pk, str(place.table_id))

    return write


def _queue_unasked(user_id: int, entry_id: int) -> None:
    # Jobs are done in order, so one tells whether the backlog is full. Counting would cost more as it grows.
    newest_first = Grading.objects.filter(user=user_id).order_by("-pk").values_list("job", flat=True)
    oldest = newest_first[MOST_WAITING - 1 : MOST_WAITING]
    if not oldest or queue.standing(oldest[0]) != "waiting":
        Grading.objects.create(entry_id=entry_id, user_id=user_id, job=_grade_unasked.enqueue(entry_id).id)


def ask(entry: Entry, *, again: bool = False) -> Literal["waiting", "failed"]:
    """For a hand that has no grades yet, or none that stand. A failure stays so until it is asked for `again`."""
    if _room(entry.user_id) <= -MOST_WAITING and not Grading.objects.filter(entry=entry).exists():
        raise TooMuchError(f"{2 * MOST_WAITING} hands of yours are waiting for the coach", 60)
    return _queue(entry, _OPEN_ON_SCREEN, again)


def ask_for_many(user_id: int, entries: Iterable[Entry], *, again: bool = False) -> set[int]:
    """The same for many. Returns those that have failed."""
    jobs = dict(Grading.objects.filter(user_id=user_id).values_list("entry_id", "job"))
    standings, room, failed = queue.standings(jobs.values()), _room(user_id), set()
    waiting = []
    for entry in entries:
        standing = standings.get(jobs.get(entry.pk, ""))
        if standing == "waiting":
            waiting.append(jobs[entry.pk])
        elif standing == "failed" and not again:
            failed.add(entry.pk)
        elif entry.pk in jobs or room > 0:
            room -= entry.pk not in jobs
            _queue(entry, _IN_A_GAME, again)
    queue.hurry(waiting, _IN_A_GAME)
    return failed


def _room(user_id: int) -> int:
    """Jobs that have failed take up none."""
    jobs = Grading.objects.filter(user_id=user_id).values_list("job", flat=True)
    if len(jobs) < MOST_WAITING // 2:
        return MOST_WAITING - len(jobs)
    return MOST_WAITING - list(queue.standings(jobs).values()).count("waiting")


def _queue(entry: Entry, priority: int, again: bool = False) -> Literal["waiting", "failed"]:
    with transaction.atomic():
        grading, _ = Grading.objects.select_for_update().get_or_create(entry=entry, defaults={"user_id": entry.user_id})
        standing = queue.standing(grading.job) if grading.job else "unknown"
        if standing == "waiting":
            queue.hurry([grading.job], priority)
        elif standing == "failed" and not again:
            return "failed"
        else:
            grading.job = grade_entry.using(priority=priority).enqueue(entry.pk).id
            grading.save()
    return "waiting"
