from typing import Any

import msgspec

from sidepot.web.core.downloads import rows_of, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.study.drills.models import Mistake, Question


def export(user: User) -> dict[str, Any]:
    mistakes = Mistake.objects.filter(user=user).order_by("id")
    questions = Question.objects.filter(user=user).order_by("asked")
    return {"mistakes": map(_mistake, rows_of(mistakes)), "questions": map(_question, rows_of(questions))}


def adopt(guest: User, user: User) -> None:
    Mistake.objects.filter(user=guest).update(user=user)
    Question.objects.filter(user=guest).update(user=user)


def _mistake(mistake: Mistake) -> dict[str, Any]:
    fields = values_of(mistake, "entry_id", "event", "read", "streak", "due")
    return fields | {"chart_spot": msgspec.to_builtins(mistake.on_chart())}


def _question(question: Question) -> dict[str, Any]:
    """Without the bots' memories, or the key to a quiz."""
    puzzle = question.posed()
    return {
        "drill": question.drill,
        "asked": question.asked,
        "phh": puzzle.spot.phh,
        "question": puzzle.question,
        "answers": puzzle.answers,
        "answered": question.answered,
        "verdict": msgspec.json.decode(question.verdict or "null"),
        "points": question.points,
    }
