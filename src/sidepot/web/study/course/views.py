from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.coach.course.glossary import terms
from sidepot.coach.course.judging import is_passed, judge_answer
from sidepot.coach.course.syllabus import entrance_test, lessons, syllabus
from sidepot.errors import InvalidError, SidepotError
from sidepot.solver.sound.ahead import think_ahead
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.course import records, staging
from sidepot.web.study.course.records import LessonStanding
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.review.card import graded


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    own = records.standings(request.user.pk)
    listed = [own[lesson.key] for lesson in lessons()]
    context = {
        "parts": [(part, list(inside)) for part, inside in groupby(listed, lambda each: each.lesson.part)],
        "passed": sum(each.passed for each in listed),
        "lessons": len(listed),
        "points": records.POINTS,
    }
    return render(request, "course/home.html", context)


@require_safe
def words(request: HttpRequest) -> HttpResponse:
    by_word = sorted(terms(), key=lambda term: term.word.removeprefix("the "))
    return render(request, "course/words.html", {"lessons": lessons(), "terms": by_word})


@require_safe
@never_cache
def idea(request: HttpRequest, lesson: str) -> HttpResponse:
    standing = _standing(request, lesson)
    pages = standing.lesson.page
    number = _number(request.GET.get("page", "1"), len(pages))
    context = {"standing": standing, "page": pages[number - 1], "number": number, "last": number == len(pages)}
    context |= staging.page_picture(standing.lesson, number - 1)
    return render(request, "course/page.html", context | {"marks": _marks(standing, number, asking=False)})


@never_cache
def questions(request: HttpRequest, lesson: str) -> HttpResponse:
    """The next question, or with `answered`, the verdict on one. After the last comes the result."""
    standing = _standing(request, lesson)
    if request.method == "POST":
        try:
            return _answer(request, standing)
        except InvalidError as error:
            return _question(request, standing, error)
    if "answered" in request.GET:
        return _verdict(request, standing)
    return _question(request, standing)


@require_POST
def again(request: HttpRequest, lesson: str) -> HttpResponse:
    standing = _standing(request, lesson)
    if isinstance(request.user, User) and standing.finished:
        records.start_again(request.user, standing.lesson)
    return redirect("course:questions", lesson)


def _answer(request: HttpRequest, standing: LessonStanding) -> HttpResponse:
    """An answer names its question, so that a second press can't answer the next one."""
    lesson, at = standing.lesson, len(standing.verdicts)
    address = reverse("course:questions", args=[lesson.key])
    number = _number(request.POST.get("number", str(at + 1)), len(lesson.exercises))
    if number == at + 1:
        user, exercise = admit(request), lesson.exercises[at]
        if exercise.is_a_move:
            RankedGuard(user).keep(exercise.view())
        with allowance(request):
            verdict = judge_answer(lesson, exercise, request.POST.get("answer", ""))
        records.add_answer(user, lesson, at, verdict)
    return redirect(f"{address}?answered={number}")


def _question(request: HttpRequest, standing: LessonStanding, fault: SidepotError | None = None) -> HttpResponse:
    if standing.finished:
        return _result(request, standing)
    number = len(standing.verdicts) + 1
    exercise = standing.lesson.exercises[number - 1]
    if exercise.is_a_move and request.user.is_authenticated:
        think_ahead(exercise.hand().state)
    context = {"standing": standing, "exercise": exercise, "number": number, "fault": fault and sentence(fault)}
    context |= staging.question_picture(exercise) | {"marks": _marks(standing, number)}
    return render(request, "course/question.html", context, status=422 if fault else 200)


def _verdict(request: HttpRequest, standing: LessonStanding) -> HttpResponse:
    lesson = standing.lesson
    number = _number(request.GET["answered"], len(lesson.exercises))
    if number > len(standing.verdicts):
        return redirect("course:questions", lesson.key)
    exercise, verdict = lesson.exercises[number - 1], standing.verdicts[number - 1]
    labels = exercise.labels()
    context: dict[str, Any] = {
        "standing": standing,
        "exercise": exercise,
        "verdict": verdict,
        "picked": labels[verdict.picked or 0],
        "answer": labels[exercise.turn.choices.index(exercise.turn.answer)],
        "graded": verdict.decision and graded(exercise.view(), verdict.decision),
        "marks": _marks(standing, number),
    }
    return render(request, "course/verdict.html", context | staging.verdict_picture(exercise))


def _result(request: HttpRequest, standing: LessonStanding) -> HttpResponse:
    answered = enumerate(zip(standing.lesson.exercises, standing.verdicts, strict=True), 1)
    context = {
        "standing": standing,
        "passed": is_passed(standing.lesson, standing.verdicts),
        "missed": [(number, exercise.turn) for number, (exercise, verdict) in answered if not verdict.right],
        "points": records.POINTS * (len(standing.lesson.tests_out) or 1),
        "first_lesson": entrance_test().tests_out[0],
    }
    return render(request, "course/result.html", context)


def _standing(request: HttpRequest, key: str) -> LessonStanding:
    if key not in syllabus():
        raise Http404
    return records.standings(request.user.pk)[key]


def _number(text: str, most: int) -> int:
    if text not in map(str, range(1, most + 1)):
        raise Http404
    return int(text)


def _marks(standing: LessonStanding, number: int, asking: bool = True) -> dict[str, Any]:
    """For the row of dots: one for each page, or for each question with how it went."""
    if asking:
        done = ["right" if verdict.right else "wrong" for verdict in standing.verdicts]
        count = len(standing.lesson.exercises)
    else:
        done, count = ["read"] * number, len(standing.lesson.page)
    return {"dots": [*done, *[""] * (count - len(done))], "number": number, "unit": "Question" if asking else "Page"}
