"""Compiling is slow, the first time on a machine: this tells whoever is waiting, and keeps it off bots' clocks."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from numba.core import event

_waiting: list[Callable[[], object]] = []


def when_compiling(tell: Callable[[], object]) -> None:
    """Calls `tell` once, as the next kernel starts to compile. Loading one from the cache doesn't count."""
    _waiting.append(tell)


@contextmanager
def watching_for_compiling(tell: Callable[[], object]) -> Iterator[None]:
    """As `when_compiling`, but only within the block."""
    when_compiling(tell)
    try:
        yield
    finally:
        _waiting[:] = [other for other in _waiting if other is not tell]


def report_compiling() -> None:
    """Also for a worker process's kernels, on its behalf."""
    while _waiting:
        _waiting.pop()()


class _Listener(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        # A user's own Numba functions may be compiled in every run.
        if compiling.data["dispatcher"].py_func.__module__.startswith("sidepot."):
            report_compiling()

    def on_end(self, compiling: event.Event) -> None:
        pass


class _Stopwatch(event.Listener):  # type: ignore[misc]
    """It stands still while Numba compiles anything, or loads it from the cache."""

    def __init__(self) -> None:
        self._lock, self._depth = threading.Lock(), 0
        self._stopped_at, self._lost = 0.0, 0.0

    def read(self) -> float:
        with self._lock:
            return (self._stopped_at if self._depth else time.monotonic()) - self._lost

    def on_start(self, locking: event.Event) -> None:
        with self._lock:
            if not self._depth:
                self._stopped_at = time.monotonic()
            self._depth += 1

    def on_end(self, locking: event.Event) -> None:
        with self._lock:
            if self._depth == 1:
                self._lost += time.monotonic() - self._stopped_at
            self._depth = max(self._depth - 1, 0)  # another thread may have been compiling when this was imported


_stopwatch = _Stopwatch()
seconds_without_compiling = _stopwatch.read

event.register("numba:compile", _Listener())
event.register("numba:compiler_lock", _stopwatch)
