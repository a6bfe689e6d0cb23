"""What a person can do with uploads. The page and the API both come here."""

from collections.abc import Sequence
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest

from sidepot.errors import InvalidError
from sidepot.history.files import MOST_UNPACKED, unpacked_size
from sidepot.web.core.jobs.queue import standing
from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports import limits, parcel, tasks
from sidepot.web.study.imports.models import LONGEST_NAME, Upload, UploadStage
from sidepot.web.study.imports.reading import printable
from sidepot.web.study.notepad.sums import lock

_LAST_TO_READ = -20  # a priority


def let_in(request: HttpRequest, files: Sequence[UploadedFile], player: str) -> int:
    """Counts them against the sender's quota, and gives their priority: who has sent little today goes first."""
    if not files:
        raise InvalidError("choose one or more files to import")
    if len(files) > limits.MOST_FILES or sum(file.size or 0 for file in files) > limits.MOST_BYTES:
        raise InvalidError(limits.TOO_LARGE)
    if (size := sum(unpacked_size(file) for file in files)) > MOST_UNPACKED:
        raise InvalidError(
            f"an upload can unpack to {MOST_UNPACKED // 2**20} MB at most: send the files in several lots"
        )
    if len(player) > LONGEST_NAME:
        raise InvalidError(f"a player's name can be {LONGEST_NAME} characters long at most")
    quotas.UPLOADS.spend(request, size)
    return max(int(_LAST_TO_READ * quotas.UPLOADS.used(request).get("address", 0)), _LAST_TO_READ)


def receive(user: User, files: Sequence[UploadedFile], player: str, priority: int = 0) -> Upload:
    """Files that have been let in."""
    named = [(printable(file.name or "")[:LONGEST_NAME], file.read()) for file in files]
    pieces = parcel.pack(named)
    with transaction.atomic():
        lock(user.pk)
        if sum(upload.busy for upload in own(user)) >= limits.MOST_WAITING:
            raise InvalidError(f"{limits.MOST_WAITING} imports of yours are under way: wait for one to finish")
        upload = Upload.objects.create(user=user, name=named[0][0], files=len(named), player=printable(player).strip())
        parcel.store(upload, pieces)
        upload.job = tasks.read_upload.using(priority=priority).enqueue(str(upload.pk)).id
        upload.save(update_fields=["job"])
    return upload


def own(user: User) -> list[Upload]:
    """The newest first."""
    return [_checked(upload) for upload in Upload.objects.filter(user=user).order_by("-sent")]


def find(user: User, upload_id: UUID) -> Upload | None:
    upload = Upload.objects.filter(user=user, pk=upload_id).first()
    return upload and _checked(upload)


def remove(upload: Upload) -> None:
    """It stops being read, and its hands leave the notepad unless another upload holds them."""
    if upload.stage != UploadStage.REMOVING:
        unread = Upload.objects.filter(user_id=upload.user_id, stage=UploadStage.WAITING).exclude(pk=upload.pk)
        # Those may hold some of its hands, so they are read first.
        job = tasks.remove_upload.using(priority=_LAST_TO_READ - 1) if unread.exists() else tasks.remove_upload
        with transaction.atomic():
            upload.stage, upload.job = UploadStage.REMOVING, job.enqueue(str(upload.pk)).id
            Upload.objects.filter(pk=upload.pk).update(stage=upload.stage, job=upload.job)


def _checked(upload: Upload) -> Upload:
    """A job that has died for good can't say so itself."""
    if upload.busy and standing(upload.job) in ("failed", "unknown"):
        upload.stage = UploadStage.FAILED
    return upload
