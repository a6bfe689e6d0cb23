"""Both jobs are on one queue, so that a removal waits for the reading to stop."""

from uuid import UUID

from django_tasks import task

from sidepot.web import jobs
from sidepot.web.imports import reading, removing


@task(queue_name=jobs.LONG)
def read_upload(upload_id: str) -> None:
    if not reading.read(UUID(upload_id)):
        removing.remove(UUID(upload_id))  # another server's worker may have done so before the last batch went in


@task(queue_name=jobs.LONG, priority=10)
def remove_upload(upload_id: str) -> None:
    removing.remove(UUID(upload_id))
