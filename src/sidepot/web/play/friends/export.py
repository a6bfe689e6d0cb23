"""A user's own part in each table with friends. Their hands are in their notepad."""

from typing import Any

from sidepot.play.live.table import LiveTable
from sidepot.web.core.downloads import rows_by_id
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends.models import Membership


def export(user: User) -> dict[str, Any]:
    ids = list(Membership.objects.filter(user=user).order_by("id").values_list("id", flat=True))
    return {"tables": map(_evening, rows_by_id(Membership.objects.select_related("table"), ids))}


def adopt(guest: User, user: User) -> None:
    shared = list(Membership.objects.filter(user=user).values_list("table_id", flat=True))
    Membership.objects.filter(user=guest).exclude(table_id__in=shared).update(user=user)


def _evening(membership: Membership) -> dict[str, Any]:
    table = LiveTable.from_text(membership.table.state)
    member = table.members[membership.member]
    return {
        "id": str(membership.table_id),
        "opened": membership.table.created.isoformat(),
        "name": member.name,
        "hands": member.hands,
        "brought": member.brought,
        "stack": member.stack,
        "chat": [line.text for line in table.lines if line.speaker == member.id],
    }
