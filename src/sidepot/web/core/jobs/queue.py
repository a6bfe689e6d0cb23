"""What django-tasks leaves out: trying again, and taking a job back from a worker that died."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus as Status
from django_tasks_db.models import DBTaskResult as Job
from django_tasks_db.models import get_date_max

from sidepot.web.core.jobs import QUICK, SPARE_TIME

PAUSES = (timedelta(seconds=2), timedelta(seconds=30))  # before the second try, and the third and last
LEASE = timedelta(minutes=1)
KEPT = {Status.SUCCESSFUL: timedelta(days=1), Status.FAILED: timedelta(days=30)}
_BATCH = 500  # jobs in one statement

Standing = Literal["waiting", "done", "failed", "unknown"]


class JobWorkerDiedError(Exception):
    """Recorded on the job that it was doing."""


def standing(job_id: str) -> Standing:
    """A job that will be tried again is still waiting. An old one is forgotten, and then unknown."""
    try:
        return next(iter(standings([job_id]).values()), "unknown")
    except ValidationError:
        return "unknown"


def standings(job_ids: Iterable[str]) -> dict[str, Standing]:
    """Of those that are known."""
    ids, found = list(job_ids), {}
    for first in range(0, len(ids), _BATCH):
        for key, status in (
            Job.objects.filter(id__in=ids[first : first + _BATCH]).order_by().values_list("id", "status")
        ):
            found[str(key)] = _standing(key, status)
    return found


def hurry(job_ids: Collection[str], priority: int) -> None:
    # Asked first, because even a write that changes nothing locks SQLite.
    if (slower := Job.objects.filter(id__in=job_ids, status=Status.READY, priority__lt=priority)).exists():
        slower.update(priority=priority)


def _standing(job_id: UUID, status: str) -> Standing:
    if status == Status.SUCCESSFUL:
        return "done"
    failed = Job.objects.failed().only("worker_ids").filter(id=job_id).first() if status == Status.FAILED else None
    return "failed" if failed and not _has_tries_left(failed) else "waiting"


def _has_tries_left(job: "Job[..., object]") -> bool:
    return len(job.worker_ids) <= len(PAUSES)


def is_due(queue: str, *, busy: bool = False) -> bool:
    due = Job.objects.ready().filter(queue_name=queue)
    return (due.filter(priority__gt=SPARE_TIME) if busy and queue == QUICK else due).exists()


def any_ready(priority: int) -> bool:
    return Job.objects.filter(status=Status.READY, priority=priority).exists()


def tend(living: Collection[str] = (), dead: Collection[str] = ()) -> None:
    """Renew the leases of the living workers, fail the jobs of the dead, and queue failed jobs again.

    While a job runs, `run_after` is the end of its lease. One that runs out was held by a server that is gone.
    """
    now = timezone.now()
    for job in Job.objects.running():
        lease = job.run_after if job.run_after != get_date_max() else now - LEASE
        if job.worker_ids[-1] in living:
            _unchanged(job).update(run_after=now + LEASE)
        elif job.worker_ids[-1] in dead or max(lease, (job.started_at or now) + LEASE) < now:
            fault = f"{__name__}.{JobWorkerDiedError.__name__}"
            _unchanged(job).update(status=Status.FAILED, finished_at=now, exception_class_path=fault, traceback="")
    for job in Job.objects.failed().only("status", "started_at", "worker_ids"):
        if _has_tries_left(job):
            _unchanged(job).update(status=Status.READY, run_after=now + PAUSES[len(job.worker_ids) - 1])


def hand_back(workers: Collection[str]) -> None:
    """These workers were stopped on purpose, which costs their jobs no try."""
    for job in Job.objects.running():
        if job.worker_ids[-1] in workers:
            _unchanged(job).update(status=Status.READY, run_after=get_date_max(), worker_ids=job.worker_ids[:-1])


def forget_old() -> None:
    for status, kept in KEPT.items():
        old = list(
            Job.objects.filter(status=status, finished_at__lt=timezone.now() - kept).values_list("id", flat=True)
        )
        for first in range(0, len(old), _BATCH):  # players wait while SQLite deletes
            Job.objects.filter(id__in=old[first : first + _BATCH], status=status).delete()


def _unchanged(job: "Job[..., object]") -> QuerySet[Job[..., object]]:
    """Another server may be tending the same job."""
    return Job.objects.filter(id=job.id, status=job.status, started_at=job.started_at)
