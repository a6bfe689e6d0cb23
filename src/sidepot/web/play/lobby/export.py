from typing import Any

from sidepot.web.people.accounts.models import User
from sidepot.web.play.lobby.models import LastChoices


def export(user: User) -> dict[str, Any]:
    last = LastChoices.objects.filter(user=user).first()
    return {"last_new_game": last.values if last else None}


def adopt(guest: User, user: User) -> None:
    """An account's own choices win over the guest's."""
    if last := LastChoices.objects.filter(user=guest).first():
        LastChoices.objects.get_or_create(user=user, defaults={"format": last.format, "values": last.values})
