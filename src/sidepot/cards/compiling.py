"""Tells whoever is waiting that kernels are being compiled, which is slow the first time on a machine."""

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


event.register("numba:compile", _Listener())
