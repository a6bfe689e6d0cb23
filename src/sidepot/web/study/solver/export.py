from typing import Any

from django.urls import reverse

from sidepot.web.people.accounts.models import User
from sidepot.web.study.solver.models import Practice, Solve, Stage

_SHOWN = ("id", "asked", "stage", "iterations", "exploitability", "ev_oop", "ev_ip")


def export(user: User) -> dict[str, Any]:
    """A solution's file is too large to go in, so its address does."""
    return {
        "solves": [
            {name: getattr(solve, name) for name in _SHOWN}
            | {
                "spot": solve.spot.model_dump(),
                "file": reverse("api-1.0.0:download_solution", args=[solve.pk]) if solve.stage == Stage.DONE else None,
                "practice": Practice.objects.filter(solve=solve).values("choices", "sound", "lost").first(),
            }
            for solve in Solve.objects.filter(user=user).order_by("asked")
        ]
    }


def adopt(guest: User, user: User) -> None:
    Solve.objects.filter(user=guest).update(user=user)
