"""More processes that answer on the server's port. They start nothing else, and end when the server does."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sidepot.web.server.listeners import fair_share

_log = logging.getLogger(__name__)
_spawning = multiprocessing.get_context("spawn")  # the one way that every system has

_LOOK_SECONDS = 0.2
_RESTART_SECONDS = 5  # between starts, so that a worker which can't start does not take a core
_STOP_SECONDS = 10


class _Worker:
    """It works while its line is open. The system closes that too, if the server is killed."""

    def __init__(self, listener: socket.socket, bots: Sequence[str]) -> None:
        theirs, self.line = _spawning.Pipe(duplex=False)
        self.process = _spawning.Process(target=_work, args=(listener, theirs, list(bots)), name="sidepot worker")
        self.started = time.monotonic()
        with theirs:
            self.process.start()

    def stop(self) -> None:
        self.line.close()
        self.process.join(_STOP_SECONDS)
        self.process.kill()
        self.process.join()


@contextmanager
def beside(listener: socket.socket, count: int, bots: Sequence[str]) -> Iterator[threading.Event]:
    """Keep this many at work, until the event that it gives is set. `bots` are the files that `serve` was given."""
    workers: list[_Worker] = []
    closing = threading.Event()

    def look() -> None:
        for worker in list(workers):
            if not worker.process.is_alive() and time.monotonic() >= worker.started + _RESTART_SECONDS:
                _log.warning("a worker stopped with status %s, and is replaced", worker.process.exitcode)
                workers.remove(worker)
                worker.stop()
        while len(workers) < count and not closing.is_set():
            workers.append(_Worker(listener, bots))

    def watch() -> None:
        while count and not closing.wait(_LOOK_SECONDS):
            try:
                look()
            except OSError as error:
                _log.warning("can't start a worker: %s", error)
                closing.wait(_RESTART_SECONDS)
        for worker in workers:
            worker.line.close()  # so that all finish at once
        for worker in workers:
            worker.stop()

    thread = threading.Thread(target=watch, name="workers", daemon=True)
    thread.start()
    try:
        yield closing
    finally:
        closing.set()
        thread.join()


def _work(listener: socket.socket, line: Any, bots: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl+C for it
    from sidepot.bots.loading import register_bot, register_installed
    from sidepot.web.server.host.opening import set_up_django

    for spec in bots:
        register_bot(spec)
    register_installed()
    set_up_django()
    from sidepot.web.server.answering import answering, on_stop_signals, warm_up_meanwhile

    closing = threading.Event()

    def end_with_server() -> None:
        with suppress(EOFError, OSError):
            line.recv_bytes()
        closing.set()

    on_stop_signals(lambda *_: closing.set())
    threading.Thread(target=end_with_server, daemon=True).start()
    with answering(fair_share(listener), shared=True) as server:
        warm_up_meanwhile()
        while server.is_alive() and not closing.wait(1):
            pass
    os._exit(0)
