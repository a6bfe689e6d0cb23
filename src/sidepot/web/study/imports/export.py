from typing import Any

from sidepot.web.core.downloads import values_in, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports.claims import claim
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad.models import Entry

_SHOWN = ("id", "sent", "name", "files", "player", "stage", "read", "added", "refused")


def export(user: User) -> dict[str, Any]:
    """The hands themselves are the notepad's."""
    return {"uploads": map(_upload, Upload.objects.filter(user=user).order_by("sent"))}


def _upload(upload: Upload) -> dict[str, Any]:
    refusals = values_in(upload.refusals.order_by("id"), "file", "hand", "number", "reason")
    return values_of(upload, *_SHOWN) | {"refusals": refusals}


def adopt(guest: User, user: User) -> None:
    """It runs before the notepad's, which drops the guest's copy of a hand that both have."""
    twins = Entry.objects.filter(user=guest, fingerprint__in=Entry.objects.filter(user=user).values("fingerprint"))
    for upload in Upload.objects.filter(user=guest):
        claim(upload.pk, twins.filter(table_id=upload.pk).values_list("fingerprint", flat=True))
    Upload.objects.filter(user=guest).update(user=user)
