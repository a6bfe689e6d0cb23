"""The one thing to do next."""

from typing import NamedTuple

from django.urls import reverse

from sidepot.coach.course.syllabus import entrance_test, lesson_on_leak, lessons
from sidepot.web.people.accounts.models import User
from sidepot.web.study.course.records import LessonStanding, standings
from sidepot.web.study.drills import practice
from sidepot.web.study.progress.standing import PlayerProgress


class NextStep(NamedTuple):
    why: str
    title: str
    about: str
    button: str
    address: str
    emblem: str  # cards
    posts: bool = False  # the address takes a form
    test_out: str = ""  # the address of the test that would pass this lesson


def next_step(user: User | None) -> NextStep:
    """Someone in the first lessons stays with them, since drills and leaks use words that they haven't met."""
    own = standings(user.pk if user else None)
    to_do = [own[lesson.key] for lesson in lessons() if not own[lesson.key].passed]
    begun = any(each.passed or each.verdicts for each in own.values())
    if under_way := next((each for each in own.values() if each.under_way and not each.passed), None):
        return _lesson(under_way, "Carry on")
    if begun and to_do and to_do[0].lesson.key in entrance_test().tests_out:
        return _lesson(to_do[0], "Your next lesson")
    if user and (drill := _due_drill(user)):
        return drill
    leak, key = _biggest_leak(user) if user else ("", "")
    if key and not (own[key].passed and to_do):
        return _lesson(own[key], "For your biggest leak")._replace(about=f"{leak}.")
    if to_do:
        return _lesson(to_do[0], "Your next lesson" if begun else "New to poker?")
    about = "The coach grades each hand, and will bring you back here for what it finds."
    return NextStep("You have passed the course", "Beat the table", about, "Play", reverse("play"), "As Ah", posts=True)


def _lesson(standing: LessonStanding, why: str) -> NextStep:
    lesson, test = standing.lesson, entrance_test()
    may_test_out = lesson.key in test.tests_out and not standing.passed
    return NextStep(
        why,
        f"Lesson {standing.number}: {lesson.title}" if standing.number else lesson.title,
        lesson.about,
        "Carry on" if standing.under_way else "Take it again" if standing.passed else "Start",
        reverse("course:questions" if standing.under_way else "course:lesson", args=[lesson.key]),
        lesson.emblem,
        test_out=reverse("course:lesson", args=[test.key]) if may_test_out else "",
    )


def _due_drill(user: User) -> NextStep | None:
    for drill, what in ((practice.MISTAKES, "mistake"), (practice.READS, "missed read")):
        if due := practice.due_now(user, drill).count():
            title = f"{due:,} {what}{'s' * (due > 1)} to put right"
            address = reverse("drills:start", args=[drill])
            return NextStep("A drill is due", title, "From your own play.", "Practise", address, "7d 2c", posts=True)
    return None


def _biggest_leak(user: User) -> tuple[str, str]:
    """Its title, and the key of its lesson. Until a habit is named, the costliest kind of mistake stands for one."""
    progress = PlayerProgress(user.pk, "nlhe")
    found = [(leak.title, leak.key.situation) for leak in progress.named_leaks()]
    for title, leak in found or [(kind.title, kind.key) for kind in progress.leaks()]:
        if lesson := lesson_on_leak(leak):
            return title, lesson.key
    return "", ""
