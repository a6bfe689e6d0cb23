"""Finding a table's chart, and having one solved."""

import io
import threading
from contextlib import suppress
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from sidepot.errors import InvalidError
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.chart_files import chart_key, read_chart, shipped_chart
from sidepot.solver.preflop.table import PreflopTable
from sidepot.web.core import jobs
from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.jobs.queue import standing, standings
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.study.charts import limits, tasks
from sidepot.web.study.charts.models import StoredChart
from sidepot.web.study.notepad.sums import lock

_QUICK_SEATS = 6

_loaded: LRUCache[str, Chart] = LRUCache(limits.MOST_LOADED)
_loading = threading.Lock()


class Unsolved(NamedTuple):
    busy: bool = False
    share: float = 0
    note: str = ""  # why the last try failed


def find(table: PreflopTable) -> Chart | Unsolved:
    """It starts no work."""
    if chart := shipped_chart(table):
        return chart
    key = chart_key(table)
    with _loading:
        if chart := _loaded.get(key):
            return chart
    if (stored := StoredChart.objects.filter(key=key).first()) is None:
        return Unsolved()
    if stored.data is None:
        if stored.job and standing(stored.job) == "waiting":
            return Unsolved(busy=True, share=stored.share)
        if StoredChart.objects.filter(key=key, data__isnull=False).exists():  # it ended just then
            return find(table)
        return Unsolved(note=stored.note or "a fault in the room stopped it")
    with suppress(InvalidError):  # a damaged one can be solved again
        chart = read_chart(io.BytesIO(stored.data))
        with _loading:
            return _loaded.setdefault(key, chart)
    return Unsolved()


def is_quick(table: PreflopTable) -> bool:
    """Does solving it take only seconds?"""
    return table.sizes == "shove" or (len(table.stacks) <= _QUICK_SEATS and not table.payouts)


def start(user: User, table: PreflopTable, origin: str) -> None:
    """For a table that `find` has neither solved nor busy."""
    key, asker = chart_key(table), fingerprint(f"user {user.pk}")
    with transaction.atomic():
        lock(user.pk)
        waiting = _waiting()
        if key in (each.key for each in waiting):
            return
        if sum(each.asker == asker for each in waiting) >= limits.MOST_WAITING:
            raise TooMuchError(f"{limits.MOST_WAITING} tables of yours are being solved", 30)
        nearby = sum(each.origin == origin for each in waiting)
        crowded = user.is_guest and nearby >= limits.MOST_WAITING_AT_ADDRESS * settings.LIMITS
        if crowded or len(waiting) >= limits.MOST_WAITING_IN_ROOM:
            raise TooMuchError("the solver has too many tables waiting", 60)
        _make_room(waiting)
        queue = jobs.QUICK if is_quick(table) else jobs.LONG
        # Each address's first goes before any's second.
        job = tasks.solve_table.using(priority=-nearby, queue_name=queue).enqueue(key).id
        asked = {
            "table": msgspec.json.encode(table).decode(),
            "asked": timezone.now(),
            "asker": asker,
            "origin": origin,
        }
        StoredChart.objects.update_or_create(asked | {"job": job, "data": None, "share": 0, "note": ""}, key=key)


def _waiting() -> list[StoredChart]:
    rows = list(StoredChart.objects.exclude(job=""))
    jobs_standing = standings(row.job for row in rows)
    return [row for row in rows if jobs_standing.get(row.job) == "waiting"]


def _make_room(waiting: list[StoredChart]) -> None:
    """For one more, by forgetting the oldest."""
    ended = StoredChart.objects.exclude(key__in=[each.key for each in waiting])
    newest_first = list(ended.order_by("-asked").values_list("key", flat=True))
    ended.filter(key__in=newest_first[limits.MOST_KEPT - len(waiting) - 1 :]).delete()
