"""Keeping answers and passes, and paying for them. Locks are taken in one order: bankroll, record."""

from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.utils import timezone

from sidepot.coach.course.judging import is_passed
from sidepot.coach.course.lesson import Lesson
from sidepot.coach.course.syllabus import lessons, number_of, syllabus
from sidepot.coach.drills.puzzle import Verdict
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import ledger
from sidepot.web.play.bankroll.models import Account, Reason
from sidepot.web.study.course.models import LessonRecord

POINTS = 20  # for a lesson, once


@dataclass(frozen=True)
class LessonStanding:
    """Where one person is with one lesson."""

    lesson: Lesson
    verdicts: list[Verdict]
    passed: bool

    @property
    def number(self) -> int | None:
        return number_of(self.lesson)

    @property
    def finished(self) -> bool:
        return len(self.verdicts) == len(self.lesson.exercises)

    @property
    def under_way(self) -> bool:
        return bool(self.verdicts) and not self.finished

    @property
    def right(self) -> int:
        return sum(verdict.right for verdict in self.verdicts)


def standings(user_id: int | None) -> dict[str, LessonStanding]:
    """By key, in the course's order. A stranger has begun nothing."""
    kept = {record.lesson: record for record in LessonRecord.objects.filter(user_id=user_id)} if user_id else {}
    records = [(lesson, kept.get(key, LessonRecord())) for key, lesson in syllabus().items()]
    return {each.key: LessonStanding(each, record.attempt(each), bool(record.passed)) for each, record in records}


def add_answer(user: User, lesson: Lesson, at: int, verdict: Verdict) -> None:
    """Only the first answer to the exercise numbered `at` counts, whichever tab it comes from."""
    record, _ = LessonRecord.objects.get_or_create(user=user, lesson=lesson.key)
    verdicts = [*record.attempt(lesson), verdict]
    if len(verdicts) != at + 1:
        return
    unchanged = LessonRecord.objects.filter(pk=record.pk, touched=record.touched)
    stored = msgspec.json.encode(verdicts).decode()
    with transaction.atomic():
        if unchanged.update(verdicts=stored, edition=lesson.edition, touched=timezone.now()) and is_passed(
            lesson, verdicts
        ):
            for key in (lesson.key, *lesson.tests_out):
                LessonRecord.objects.get_or_create(user=user, lesson=key)
                LessonRecord.objects.filter(user=user, lesson=key, passed=None).update(passed=timezone.now())
    pay_for_passes(user)


def start_again(user: User, lesson: Lesson) -> None:
    LessonRecord.objects.filter(user=user, lesson=lesson.key).update(verdicts="[]", touched=timezone.now())


def pay_for_passes(user: User) -> None:
    """A guest has no bankroll, so their points wait until they have an account."""
    titles = {lesson.key: lesson.title for lesson in lessons()}
    owed = LessonRecord.objects.filter(user=user, lesson__in=titles, points=0).exclude(passed=None)
    if user.is_guest or not owed.exists():
        return
    with ledger.locked(pk=ledger.bankroll_of(user).pk) as bankroll:
        for key in list(owed.values_list("lesson", flat=True)):
            if owed.filter(lesson=key).update(points=POINTS):
                ledger.move(bankroll, Reason.POINTS, Account.HOUSE_POINTS, Account.POINTS, POINTS, titles[key])


def on_sign_in(user: User, **_: object) -> None:
    """Registering ends in a sign-in too."""
    pay_for_passes(user)
