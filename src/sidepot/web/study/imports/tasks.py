"""Both jobs are on one queue, so that a removal waits for the reading to stop."""

from functools import partial
from uuid import UUID

from django_tasks import task

from sidepot.web.core import jobs
from sidepot.web.study.imports import claims, reading
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad.models import Entry, Source
from sidepot.web.study.notepad.phh.removing import forget


@task(queue_name=jobs.LONG)
def read_upload(upload_id: str) -> None:
    if not reading.read(UUID(upload_id)):
        _remove(UUID(upload_id))  # another server's worker may have done so before the last batch went in


@task(queue_name=jobs.LONG, priority=10)
def remove_upload(upload_id: str) -> None:
    _remove(UUID(upload_id))


def _remove(upload_id: UUID) -> None:
    forget(Entry.objects.filter(table_id=upload_id, source=Source.IMPORTED), partial(claims.hand_over, upload_id))
    Upload.objects.filter(pk=upload_id).delete()
