"""When a mistake comes back: later with each right answer, and soon again after a wrong one."""

from datetime import timedelta

from sidepot.coach.results import Decision

WAITS = (timedelta(minutes=10), *(timedelta(days=days) for days in (1, 3, 7, 21)))


def comes_back(decision: Decision) -> bool:
    return decision.grade in ("mistake", "blunder") or decision.mark == "missed read"


def next_step(streak: int, right: bool) -> tuple[int, timedelta | None]:
    """The right answers in a row after this one, and the wait for the next asking. None means that it is learnt."""
    streak = streak + 1 if right else 0
    return streak, WAITS[streak] if streak < len(WAITS) else None
