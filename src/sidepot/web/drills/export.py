from typing import Any

import msgspec

from sidepot.web.accounts.models import User
from sidepot.web.drills.models import Mistake, Question


def export(user: User) -> dict[str, Any]:
    mistakes = Mistake.objects.filter(user=user).order_by("id").values("entry_id", "event", "streak", "due")
    questions = Question.objects.filter(user=user).order_by("asked")
    return {"mistakes": list(mistakes), "questions": [_question(question) for question in questions.iterator()]}


def adopt(guest: User, user: User) -> None:
    Mistake.objects.filter(user=guest).update(user=user)
    Question.objects.filter(user=guest).update(user=user)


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
        "verdict": msgspec.to_builtins(question.judged()),
        "points": question.points,
    }
