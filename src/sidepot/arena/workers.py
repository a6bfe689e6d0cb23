"""Runs numbered tasks here, in a pool of processes or on a Dask cluster, and gives their results in order."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeVar

from sidepot.bots.loading import forget_neighbours
from sidepot.errors import InvalidError, SidepotError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256


class WorkerDiedError(SidepotError):
    pass


class Workers:
    """Only a few tasks are out at a time, so memory stays flat however many there are."""

    def __init__(self, executor: Executor | None, count: int, deaths: type[Exception] = BrokenExecutor) -> None:
        self._executor, self.count, self._deaths = executor, count, deaths

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        if self._executor is None:
            yield from map(work, tasks)
            return
        submit, tasks = self._executor.submit, iter(tasks)
        out: deque[Future[Result]] = deque()
        try:
            out.extend(submit(work, task) for task in islice(tasks, 3 * self.count))
            while out:
                result = out.popleft().result()
                out.extend(submit(work, task) for task in islice(tasks, 1))
                yield result
        except self._deaths:
            raise WorkerDiedError("a worker process died: did a bot crash it, or use up the memory?") from None
        except PicklingError as error:
            raise InvalidError(f"a bot can't be sent to other processes ({error}): give it as FILE.py:Class") from None
        finally:
            for future in out:
                future.cancel()


@contextmanager
def hire(count: int, cluster: str | None = None) -> Iterator[Workers]:
    if not (isinstance(count, int) and 1 <= count <= MAX_WORKERS):
        raise InvalidError(f"workers must be from 1 to {MAX_WORKERS}")
    if cluster:
        with _connect(cluster) as client:
            from distributed import KilledWorker

            client.run(forget_neighbours)
            yield Workers(client.get_executor(pure=False), max(sum(client.nthreads().values()), 2), KilledWorker)
    elif count == 1:
        yield Workers(None, 1)
    else:
        # Forking a process that has threads is unsafe, and spawning works on every system.
        count = min(count, 61) if sys.platform == "win32" else count  # the most that a pool can have there
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _leave_ctrl_c_to_the_parent)
        others = set(multiprocessing.active_children())
        try:
            yield Workers(pool, count)
        finally:
            for child in set(multiprocessing.active_children()) - others:  # none has anything to save
                child.terminate()
            pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SidepotError('a cluster needs Dask: install sidepot with the "dask" extra') from None
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SidepotError(f"can't reach a Dask scheduler at {address}: {error}") from None
