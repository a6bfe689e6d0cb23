"""The process that does one queue's jobs. It ends when its standard input does, so it never outlives its server."""

import ctypes
import os
import sys
import threading
from pathlib import Path
from time import monotonic, sleep

import django
import psutil
from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from sidepot.bots.loading import register_bot, register_installed
from sidepot.web.core.bot_clock import clock_own_bots
from sidepot.web.core.polling import Lookout

_IDLE_SECONDS = 0.2
_BUSY = 0.25  # of a core
_GAUGE_SECONDS = 2


def work_off(queue: str, name: str, most: int | None = None) -> None:
    """Do the jobs that are due, and return."""
    from django_tasks_db.management.commands.db_worker import Worker  # models need Django set up

    Worker(
        queue_names=[queue],
        excluded_queue_names=[],
        backend_name="default",
        worker_id=name,
        batch=True,
        interval=_IDLE_SECONDS,
        startup_delay=False,
        max_tasks=most,
    ).run()


class Gauge:
    """Whether the server has been busy lately.

    A low priority is not enough: it leaves a worker slow to let go of SQLite's one lock, for which every player waits.
    """

    def __init__(self, pid: int) -> None:
        self._process, self._busy = psutil.Process(pid), False
        self._read, self._used = monotonic(), 0.0
        self._used = self._seconds()

    def busy(self) -> bool:
        if (now := monotonic()) >= self._read + _GAUGE_SECONDS:
            used = self._seconds()
            self._busy, self._read, self._used = used - self._used > _BUSY * (now - self._read), now, used
        return self._busy

    def _seconds(self) -> float:
        """Of every process that answers players: any one of them may have all the connections."""
        try:
            answering = [child for child in self._process.children() if __spec__.name not in child.cmdline()]
            return sum(sum(process.cpu_times()[:2]) for process in (self._process, *answering))
        except psutil.Error:  # one has just ended
            return self._used


def _end_with_server() -> None:
    def wait() -> None:
        os.read(line, 1)
        os._exit(0)

    # On Windows, a read that waits on standard input itself can hold up the loading of any compiled module.
    line = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    threading.Thread(target=wait, daemon=True).start()


def _commit_lightly(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Players wait while a commit waits for the disk. A job that a power cut undoes is only done again."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA synchronous=NORMAL")


def _hand_back_memory() -> None:
    """glibc keeps what is freed, so a worker would stay as large as its largest solve so far."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def main(queue: str, name: str, server: str, *bots: str) -> None:
    if sys.platform != "win32":
        os.nice(15)
    _end_with_server()
    gauge = Gauge(int(server))
    connection_created.connect(_commit_lightly)
    django.setup()
    for spec in bots:
        register_bot(spec)
    register_installed()
    clock_own_bots()
    from sidepot.web.core.jobs.queue import is_due

    lookout = Lookout()
    while True:
        # Taking a job locks SQLite against the players' writes; looking for one does not.
        try:
            if lookout.worth_a_poll():
                while is_due(queue, busy=gauge.busy()):
                    work_off(queue, name, most=1)
                    _hand_back_memory()
        except Error:  # the server reports the database's fault, queues the job in hand again and starts a new worker
            sys.exit(1)
        sleep(_IDLE_SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:])
