"""Fires the clocks of `clocks.py`, in every process that serves.

A process fires on time what it has stored itself. It also looks each second for overdue rows, whose process has died.
"""

import logging
import math
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import time
from typing import Any, TypeAlias

from django.db import Error, close_old_connections, connections

from sidepot.web.core.faults import fault_behind
from sidepot.web.core.live import clocks, room_time
from sidepot.web.core.live.clocks import Clock
from sidepot.web.core.turns import Turns

_log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
GRACE_SECONDS = 5.0  # after an outage, for pages to connect again
RETRY_SECONDS = 5.0
_OVERDUE_SECONDS = 0.5  # until then a row is left to the process that expects it
_THREADS = 4  # a bot may think in each

_Row: TypeAlias = tuple[Clock, Any]


class Timekeeper:
    def __init__(self, kept: Sequence[Clock], turns: Turns) -> None:
        self._clocks, self._turns = kept, turns
        self._lock, self._stirred = threading.Lock(), threading.Event()
        self._expected: dict[_Row, float] = {}  # in room time
        self._left_until: dict[_Row, float] = {}  # those being fired, and those that failed. In wall time, as below
        self._looked_at = time()
        self._grace_until = self._looked_at + GRACE_SECONDS
        self._closing = False

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="clocks", daemon=True)
        clocks.expected.connect(self._expect)
        thread.start()
        try:
            yield
        finally:
            clocks.expected.disconnect(self._expect)
            self._closing = True
            self._stirred.set()
            thread.join()

    def _expect(self, sender: Clock, key: Any, due_at: float | None, **_: object) -> None:
        with self._lock:
            if due_at is None:
                self._expected.pop((sender, key), None)
            else:
                self._expected[sender, key] = due_at
        self._stirred.set()

    def _run(self) -> None:
        pool = ThreadPoolExecutor(_THREADS, "clock")
        while not self._closing:
            try:
                due, seconds = self.due()
            except Error:  # requests tell the host of it
                connections.close_all()
                due, seconds = [], LOOK_SECONDS
            for row in due:
                pool.submit(self.fire, row)
            self._stirred.wait(seconds)
            self._stirred.clear()
        pool.shutdown(cancel_futures=True)
        connections.close_all()

    def due(self) -> tuple[list[_Row], float]:
        """The rows that must now be fired, and the seconds until it must be asked again."""
        overdue = self._look() if abs(time() - self._looked_at) >= LOOK_SECONDS else []
        now = room_time.now() if self._expected else -math.inf
        with self._lock:
            wall = time()
            self._left_until = {row: until for row, until in self._left_until.items() if until > wall}
            waiting = {row: due_at for row, due_at in self._expected.items() if row not in self._left_until}
            due = {row for row in overdue if row not in self._left_until}
            due.update(row for row, due_at in waiting.items() if due_at <= now)
            for row in due:
                self._expected.pop(row, None)
                self._left_until[row] = math.inf
        soonest = min((due_at for row, due_at in waiting.items() if row not in due), default=math.inf)
        return list(due), min(soonest - now, self._looked_at + LOOK_SECONDS - wall)

    def _look(self) -> list[_Row]:
        running = [clock for clock in self._clocks if clock.is_running()]
        now = room_time.now() if running else 0  # asking keeps the pulse going
        before, self._looked_at = self._looked_at, time()
        if abs(self._looked_at - before) > room_time.OUTAGE_SECONDS:
            self._grace_until = self._looked_at + GRACE_SECONDS
            with self._lock:
                self._expected.clear()
        if self._looked_at < self._grace_until:
            return []
        return [(clock, key) for clock in running for key in clock.due_by(now - _OVERDUE_SECONDS)]

    def fire(self, row: _Row) -> None:
        clock, key = row
        again_at = 0.0
        try:
            with self._turns.take():
                clock.fire(key)
        except Exception as error:
            again_at = time() + RETRY_SECONDS
            if not fault_behind(error):
                _log.exception("the clock of %s %s failed", clock.model._meta.verbose_name, key)
        finally:
            with self._lock:
                self._left_until[row] = again_at
            self._stirred.set()  # it may have set its next time meanwhile
            close_old_connections()
