"""The background job that solves a table."""

import time

import msgspec
from django.conf import settings
from django_tasks import task

from sidepot.errors import SidepotError
from sidepot.web.study.charts.models import StoredChart

REPORT_SECONDS = 0.5
_ENDED = {"job": "", "asker": "", "origin": ""}


@task
def solve_table(key: str) -> None:
    from sidepot.solver.preflop.chart import solve_chart
    from sidepot.solver.preflop.chart_files import chart_bytes
    from sidepot.solver.preflop.table import PreflopTable

    row = StoredChart.objects.filter(key=key, data=None)
    if (stored := row.first()) is None:
        return
    report_at, deadline = 0.0, time.monotonic() + settings.SOLVER_SECONDS

    def watch(share: float) -> None:
        nonlocal report_at
        if (clock := time.monotonic()) > deadline:
            raise SidepotError(f"it reached this room's limit of {settings.SOLVER_SECONDS:,} seconds")
        if clock >= report_at:
            report_at = clock + REPORT_SECONDS
            row.update(share=share)

    try:
        chart = solve_chart(msgspec.json.decode(stored.table, type=PreflopTable), watch=watch)
    except SidepotError as error:
        row.update(note=str(error), **_ENDED)
    else:
        row.update(data=chart_bytes(chart), **_ENDED)
