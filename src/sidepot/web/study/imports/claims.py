"""Hands that several uploads hold. Each stays in the notepad until the last of those is removed.

Call these under the notepad's lock.
"""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F

from sidepot.web.study.imports.models import Upload, UploadClaim, UploadStage
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.sums import BATCH


def claim(upload_id: UUID, fingerprints: Iterable[str], superseded: bool = False) -> None:
    if (marks := list(fingerprints)) and Upload.objects.filter(pk=upload_id).exists():
        claims = [UploadClaim(upload_id=upload_id, fingerprint=mark, superseded=superseded) for mark in marks]
        UploadClaim.objects.bulk_create(claims, ignore_conflicts=True)
        if superseded:
            UploadClaim.objects.filter(upload_id=upload_id, fingerprint__in=marks).update(superseded=True)


def hand_over(upload_id: UUID, user_id: int) -> bool:
    """Passes each of its hands that another upload holds to the earliest such. False where there is none."""
    own, passed = Entry.objects.filter(table_id=upload_id), False
    others = Upload.objects.filter(user_id=user_id).exclude(pk=upload_id).exclude(stage=UploadStage.REMOVING)
    wanted = UploadClaim.objects.filter(upload__in=others, fingerprint__in=own.values("fingerprint"))
    while heir := wanted.order_by("upload__sent").values_list("upload_id", flat=True).first():
        marks = list(wanted.filter(upload_id=heir).values_list("fingerprint", flat=True))
        for first in range(0, len(marks), BATCH):
            batch = marks[first : first + BATCH]
            own.filter(user_id=user_id, fingerprint__in=batch).update(table_id=heir)
            met = UploadClaim.objects.filter(upload_id=heir, fingerprint__in=batch)
            others.filter(pk=heir).update(superseded=F("superseded") - met.filter(superseded=True).count())
            met.delete()
        theirs = Entry.objects.filter(table_id=heir)
        others.filter(pk=heir).update(added=theirs.count() + F("superseded"), watched=theirs.filter(seat=None).count())
        passed = True
    return passed
