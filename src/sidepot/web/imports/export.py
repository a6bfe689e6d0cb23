from typing import Any

from sidepot.web.accounts.models import User
from sidepot.web.imports.models import Upload

_SHOWN = ("id", "sent", "name", "files", "player", "stage", "read", "added", "refused")


def export(user: User) -> dict[str, Any]:
    """The hands themselves are the notepad's."""
    return {
        "uploads": [
            {name: getattr(upload, name) for name in _SHOWN}
            | {"refusals": list(upload.refusals.order_by("id").values("file", "hand", "number", "reason"))}
            for upload in Upload.objects.filter(user=user).order_by("sent")
        ]
    }


def adopt(guest: User, user: User) -> None:
    Upload.objects.filter(user=guest).update(user=user)
