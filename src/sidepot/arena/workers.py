"""Runs numbered tasks here, in a pool of processes or on a Dask cluster, and gives their results in order."""

import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import Any, Protocol, TypeVar

from sidepot.arena.sources import SourceFile, require_same
from sidepot.errors import InvalidError, SidepotError
from sidepot.kernels.compiling import report_compiling, when_compiling

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256


class WorkerDiedError(SidepotError):
    pass


class Pending(Protocol):
    def result(self) -> Any: ...
    def cancel(self) -> object: ...


class Workers:
    """Only a few tasks are out at a time, so memory stays flat however many there are."""

    def __init__(self, submit: Callable[[Callable[[Any], Any], Any], Pending] | None, count: int) -> None:
        self._submit, self.count = submit, count

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], sources: Sequence[SourceFile] = ()
    ) -> Generator[Result, None, None]:
        """A task is refused where the files in `sources` are not as they were."""
        work = partial(_with_same_sources, sources, work)
        if self._submit is None:
            yield from map(work, tasks)
            return
        submit, tasks = self._submit, iter(tasks)
        out: deque[Pending] = deque()
        try:
            out.extend(submit(work, task) for task in islice(tasks, 3 * self.count))
            while out:
                result = out.popleft().result()
                out.extend(submit(work, task) for task in islice(tasks, 1))
                yield result
        except BrokenExecutor:
            raise WorkerDiedError("a worker process died: did a bot crash it, or use up the memory?") from None
        except PicklingError as error:
            raise InvalidError(f"a bot can't be sent to other processes ({error}): give it as FILE.py:Class") from None
        finally:
            for pending in out:
                pending.cancel()


def _with_same_sources(sources: Sequence[SourceFile], work: Callable[[Task], Result], task: Task) -> Result:
    require_same(sources)
    result = work(task)
    require_same(sources)  # a bot's file is run again in the course of a task
    return result


@contextmanager
def hire(count: int, cluster: str | None = None) -> Iterator[Workers]:
    if not (isinstance(count, int) and 1 <= count <= MAX_WORKERS):
        raise InvalidError(f"workers must be from 1 to {MAX_WORKERS}")
    if cluster:
        try:
            from sidepot.arena.cluster.client import connect
        except ImportError:
            raise SidepotError('a cluster needs Dask: install sidepot with the "dask" extra') from None
        with connect(cluster) as connected:
            yield Workers(connected.submit, max(connected.threads, 2))
    elif count == 1:
        yield Workers(None, 1)
    else:
        count = min(count, 61) if sys.platform == "win32" else count  # the most that a pool can have there
        with _pool(count) as pool:
            yield Workers(pool.submit, count)


@contextmanager
def _pool(count: int) -> Iterator[ProcessPoolExecutor]:
    # Forking a process that has threads is unsafe, and spawning works on every system.
    context = multiprocessing.get_context("spawn")
    hearing, telling = context.Pipe(duplex=False)
    threading.Thread(target=_hear_of_compiling, args=[hearing], daemon=True).start()
    pool = ProcessPoolExecutor(count, context, _start_worker, (telling,))
    others = set(multiprocessing.active_children())
    try:
        yield pool
    finally:
        for child in set(multiprocessing.active_children()) - others:  # none has anything to save
            child.terminate()
        pool.shutdown(cancel_futures=True)
        telling.close()


def _start_worker(telling: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's
    when_compiling(partial(telling.send_bytes, b"compiling"))


def _hear_of_compiling(hearing: Connection) -> None:
    with hearing, suppress(EOFError):
        while hearing.recv_bytes():
            report_compiling()
