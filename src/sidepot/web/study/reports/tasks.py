"""The background job. Each solves one flop and queues the next, so other work waits only for seconds."""

import time
from typing import TYPE_CHECKING

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django_tasks import task

from sidepot.errors import SidepotError
from sidepot.web.core import jobs
from sidepot.web.study.reports.models import Report, ReportStage

if TYPE_CHECKING:
    from sidepot.solver.study.flop_report import SolvedFlop

LOOK_SECONDS = 0.5
_AFTER_EVERY_SOLVE = -50


class _Watch:
    """Ends the solve of a report that was stopped, was deleted or has had its time."""

    def __init__(self, row: QuerySet[Report], seconds_left: float) -> None:
        self.row, self.began, self.seconds_left = row, time.monotonic(), seconds_left
        self.look_at, self.why = 0.0, ""

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    def __call__(self, _: object) -> bool:
        if self.seconds >= self.seconds_left:
            self.why = f"it reached this room's limit of {settings.SOLVER_SECONDS:,} seconds"
        elif self.seconds >= self.look_at:
            self.look_at = self.seconds + LOOK_SECONDS
            if not self.row.exists():
                self.why = "you stopped it"
        return bool(self.why)


def queue_next(report: Report) -> None:
    """Call it in the transaction that made the report ready for this."""
    job = solve_next_flop.enqueue(str(report.pk), report.done)
    Report.objects.filter(pk=report.pk).update(job=job.id)


@task(queue_name=jobs.LONG, priority=_AFTER_EVERY_SOLVE)
def solve_next_flop(report_id: str, done: int) -> None:
    from sidepot.solver.core.memory import require_room
    from sidepot.solver.study.flop_report import solve_flop

    row = Report.objects.filter(pk=report_id, stage=ReportStage.SOLVING, done=done)
    if (report := row.first()) is None:
        return
    watch = _Watch(row, settings.SOLVER_SECONDS - report.seconds)
    try:
        require_room(report.spot.memory(), None)  # the host's limit may be more than is free just now
        solved = solve_flop(
            report.spot.spot(), report.so_far.unsolved[0], memory=settings.SOLVER_MEMORY, progress=watch
        )
    except SidepotError as error:
        row.update(stage=ReportStage.STOPPED, note=str(error))
        return
    if watch.why:  # a flop that was cut short is not kept. If it was resumed meanwhile, that is a new job's
        row.filter(job=report.job).update(stage=ReportStage.STOPPED, note=watch.why)
    else:
        _keep(row, report, solved, watch.seconds)


@transaction.atomic
def _keep(row: QuerySet[Report], report: Report, solved: "SolvedFlop", seconds: float) -> None:
    results = report.so_far.adding(solved)
    report.done, stage = len(results.solved), ReportStage.SOLVING if results.unsolved else ReportStage.DONE
    text = msgspec.json.encode(results).decode()
    if row.update(results=text, done=report.done, stage=stage, seconds=F("seconds") + seconds) and results.unsolved:
        queue_next(report)
