from typing import Any

from sidepot.web.people.accounts.models import User
from sidepot.web.study.reports.models import Report


def export(user: User) -> dict[str, Any]:
    return {
        "reports": [
            {"id": report.pk, "asked": report.asked, "spot": report.spot.model_dump(), **report.so_far.as_json()}
            for report in Report.objects.filter(user=user).order_by("asked")
        ]
    }


def adopt(guest: User, user: User) -> None:
    Report.objects.filter(user=guest).update(user=user)
