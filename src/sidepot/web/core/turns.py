"""Has a process's threads work in turn.

Threads that run at once take Python's lock from each other at every query, and wait to get it back, perhaps while they
hold SQLite's. So quick work is done one piece at a time, and the next steps in only when a piece is held up.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic


class _Turn:
    def __init__(self) -> None:
        self.started, self.ended = threading.Event(), threading.Event()
        self.runs_out_at = 0.0


class Turns:
    """A turn starts once the one before it has ended, or has run for `patience` seconds."""

    def __init__(self, patience: float) -> None:
        self.patience, self._lock = patience, threading.Lock()
        self._last: _Turn | None = None

    @contextmanager
    def take(self) -> Iterator[None]:
        turn = _Turn()
        with self._lock:
            before, self._last = self._last, turn
        if before:
            before.started.wait()
            before.ended.wait(before.runs_out_at - monotonic())
        turn.runs_out_at = monotonic() + self.patience
        turn.started.set()
        try:
            yield
        finally:
            turn.ended.set()
