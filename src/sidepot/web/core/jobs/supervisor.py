"""The server's workers: one for each queue, started when it first has a job, and again if it dies."""

import logging
import os
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import Error, close_old_connections, connections

from sidepot.web.core.jobs import QUEUES, queue
from sidepot.web.core.polling import Lookout

_log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.3
_TEND_SECONDS = 2
_RESTART_SECONDS = 5  # between starts, so that a worker which can't start does not take a core
_SWEEP_SECONDS = 3600


class _Worker:
    def __init__(self, queue_name: str, bots: Sequence[str]) -> None:
        self.name, self.started = secrets.token_hex(8), time.monotonic()
        arguments = [queue_name, self.name, str(os.getpid()), *bots]
        command = [sys.executable, "-P", "-m", "sidepot.web.core.jobs.worker", *arguments]
        # Out of reach of Ctrl+C, which the server answers for it.
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, creationflags=flags)
        else:
            # Not a new session: Linux shares the processor evenly among those, whatever their priority.
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        with self.process:
            self.process.kill()


class Supervisor:
    """`bots` are the files that `serve` was given."""

    def __init__(self, bots: Sequence[str] = ()) -> None:
        self.bots = bots
        self.workers: dict[str, _Worker] = {}
        self._tend_at = self._sweep_at = 0.0

    def look(self) -> None:
        now = time.monotonic()
        dead = {name: worker for name, worker in self.workers.items() if not worker.alive}
        if dead or now >= self._tend_at:
            living = [worker.name for name, worker in self.workers.items() if name not in dead]
            queue.tend(living, [worker.name for worker in dead.values()])
            self._tend_at = now + _TEND_SECONDS
        if now >= self._sweep_at:
            queue.forget_old()
            self._sweep_at = now + _SWEEP_SECONDS
        for name, worker in dead.items():
            if now >= worker.started + _RESTART_SECONDS:
                _log.warning("a background worker stopped with status %s", worker.process.returncode)
                self.workers.pop(name).stop()
        for name in QUEUES:
            if name not in self.workers and queue.is_due(name):
                self.workers[name] = _Worker(name, self.bots)

    def dismiss(self) -> None:
        for worker in self.workers.values():
            worker.stop()
        with suppress(Error):  # their leases run out instead
            queue.hand_back([worker.name for worker in self.workers.values()])


@contextmanager
def working(bots: Sequence[str] = ()) -> Iterator[None]:
    supervisor, closing = Supervisor(bots), threading.Event()

    def watch() -> None:
        lookout = Lookout()
        while not closing.wait(_LOOK_SECONDS):
            try:
                if lookout.worth_a_poll():
                    supervisor.look()
            except (Error, OSError) as error:
                _log.warning("background jobs must wait: %s", error)
                close_old_connections()
                closing.wait(_RESTART_SECONDS)
        supervisor.dismiss()
        connections.close_all()

    thread = threading.Thread(target=watch, name="jobs", daemon=True)
    thread.start()
    try:
        yield
    finally:
        closing.set()
        thread.join()
