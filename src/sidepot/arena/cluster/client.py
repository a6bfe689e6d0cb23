"""Hands tasks to a Dask scheduler, and puts what goes wrong there in words."""

import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

import cloudpickle
from distributed import Client, KilledWorker

from sidepot import __version__
from sidepot.arena.sources import StaleCopyError, package_digest
from sidepot.errors import SidepotError
from sidepot.kernels.compiling import report_compiling

PATIENCE = 20.0  # seconds without any worker: enough for one to start, or to be started again
_LOOK_SECONDS = 1.0


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._run, self._package = f"sidepot-{uuid4().hex}", package_digest()
        client.subscribe_topic(self._run, lambda _: report_compiling())

    @property
    def threads(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def submit(self, work: Callable[[Any], object], task: object) -> "_Pending":
        # A nested function travels as code, so it runs even where sidepot is older, or missing.
        def sidepot_task(run: str, package: str, pickled: bytes) -> tuple[str, str, bytes]:
            from distributed import get_worker

            try:
                from sidepot.arena.cluster.relay import relay
            except ImportError:
                return get_worker().address, "stranger", b""
            return get_worker().address, *relay(run, package, pickled)

        try:
            pickled = cloudpickle.dumps(partial(work, task))
        except TypeError as error:
            raise pickle.PicklingError(error) from None
        return _Pending(self, self._client.submit(sidepot_task, self._run, self._package, pickled, pure=False))

    def result_of(self, future: Any) -> Any:
        worker, kind, pickled = self._wait_for(future)
        if kind == "died":
            raise BrokenExecutor
        if kind != "done":
            raise StaleCopyError(
                f"the Dask worker at {worker} has another sidepot, or none: "
                f"install this very one ({__version__}) there, and start the worker again"
            )
        if isinstance(outcome := pickle.loads(pickled), StaleCopyError):
            raise StaleCopyError(f"on the Dask worker at {worker}, {outcome}")
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _wait_for(self, future: Any) -> Any:
        staffed = time.monotonic()
        try:
            while True:
                with suppress(TimeoutError):
                    return future.result(_LOOK_SECONDS)
                if self.threads:
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > PATIENCE:
                    raise SidepotError(
                        f"the Dask scheduler at {self._address} has had no workers for {PATIENCE:g} s: "
                        f"start one with `dask worker {self._address}`"
                    )
        except KilledWorker:
            raise BrokenExecutor from None
        except (CancelledError, OSError):
            raise SidepotError(f"the Dask scheduler at {self._address} has gone, or cancelled the work") from None

    def dismiss(self) -> None:
        def sidepot_dismiss(run: str) -> None:
            with suppress(ImportError):
                from sidepot.arena.cluster.relay import dismiss

                dismiss(run)

        if self._client.status == "running":
            with suppress(OSError):  # runners that are not reached end by themselves, once idle
                self._client.run(sidepot_dismiss, self._run, on_error="ignore")


@dataclass(frozen=True)
class _Pending:
    cluster: Cluster
    future: Any

    def result(self) -> Any:
        return self.cluster.result_of(self.future)

    def cancel(self) -> None:
        self.future.release()


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SidepotError(f"can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        cluster = Cluster(client, address)
        try:
            yield cluster
        finally:
            cluster.dismiss()
