"""The background job. Each queue has one worker, so a server runs one long solve at a time, and one quick one."""

import math
import time
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import IntegrityError
from django_tasks import task

from sidepot.errors import SidepotError
from sidepot.web.core import jobs
from sidepot.web.study.solver import files
from sidepot.web.study.solver.models import BUSY, Solve, Stage

if TYPE_CHECKING:
    from sidepot.solver.postflop.solving import Progress

REPORT_SECONDS = 0.5


class _Watch:
    """Reports progress, and stops a solve that was stopped, was deleted or has had its time."""

    def __init__(self, solve: Solve) -> None:
        self.row, self.why = Solve.objects.filter(pk=solve.pk, stopping=False), ""
        self.report_at, self.deadline = 0.0, time.monotonic() + settings.SOLVER_SECONDS

    def __call__(self, now: "Progress") -> bool:
        if (clock := time.monotonic()) > self.deadline:
            self.why = f"it reached this room's limit of {settings.SOLVER_SECONDS:,} seconds"
        elif clock >= self.report_at:
            self.report_at = clock + REPORT_SECONDS
            measured = now.exploitability if math.isfinite(now.exploitability) else None
            if not self.row.update(share=now.share, iterations=now.iterations, exploitability=measured):
                self.why = "you stopped it"
        return bool(self.why)


@cache
def _warm_up() -> None:
    """Compiles what a quick solution's later streets need, so that no request has to."""
    from sidepot.solver.postflop.solving import solve_spot
    from sidepot.solver.postflop.spot import Spot
    from sidepot.solver.study.strategy_grid import chart

    for board in ("Kh9h5h2h", "Kh9h5h2h3h"):
        chart(solve_spot(Spot.of(board, "AA", "QQ", 10, 20, "50", "none"), iterations=1, quick=True))


@task(queue_name=jobs.LONG)
def solve_order(solve_id: str) -> None:
    from sidepot.solver.core.memory import require_room
    from sidepot.solver.postflop.solving import solve_spot

    row = Solve.objects.filter(pk=solve_id)
    if not row.filter(stage__in=BUSY).update(stage=Stage.SOLVING) or (solve := row.first()) is None:
        return
    order, watch = solve.spot, _Watch(solve)
    try:
        require_room(solve.memory, None)  # the host's limit may be more than is free just now
        solution = solve_spot(
            order.spot(),
            order.target,
            threads=1,
            memory=settings.SOLVER_MEMORY,
            locks=order.by_hand(),
            players=order.players(),
            progress=watch,
            quick=order.quick,
        )
        short = bool(watch.why) if order.quick else solution.exploitability > order.target
        if order.quick:
            _warm_up()
        if row.exists():
            files.store(solve, solution, (watch.why or "it reached the limit on iterations") if short else "")
    except SidepotError as error:
        row.update(stage=Stage.FAILED, size=0, note=f"{watch.why} before it began" if watch.why else str(error))
    except IntegrityError:
        if row.exists():  # or else it was deleted while it was being stored
            raise
