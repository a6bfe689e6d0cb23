"""Hands requests to threads, in place of waitress's own dispatcher.

Threads that run at once take Python's lock from each other at every query, and each has its own SQLite cache, which
another's write empties. So quick requests are answered in turn by one thread, and others step in when it is held up.
"""

import logging
import threading
from collections import deque
from queue import SimpleQueue
from time import monotonic
from typing import Protocol, TypeAlias

_log = logging.getLogger(__name__)


class Request(Protocol):
    def service(self) -> None: ...


_Tray: TypeAlias = SimpleQueue[Request]


class Dispatcher:
    """A request starts once the one before it has ended, or has run for `patience` seconds."""

    def __init__(self, threads: int, patience: float) -> None:
        self._patience, self._lock = patience, threading.Lock()
        self._waiting: deque[Request] = deque()
        self._idle: list[_Tray] = [SimpleQueue() for _ in range(threads)]  # one for each thread
        self._latest: _Tray | None = None
        self._next_at = 0.0
        for tray in self._idle:
            threading.Thread(target=self._work, args=[tray], daemon=True).start()

    def add_task(self, request: Request) -> None:
        with self._lock:
            self._waiting.append(request)
            self._hand_out()

    def look(self) -> float | None:
        """Starts what is due. Gives the seconds until it must be called again, if a request is waiting."""
        with self._lock:
            self._hand_out()
            if not self._waiting:
                return None
            return max(self._next_at - monotonic(), 0) if self._idle else self._patience or None

    def _hand_out(self) -> None:
        while self._waiting and self._idle and (now := monotonic()) >= self._next_at:
            self._latest, self._next_at = self._idle.pop(), now + self._patience
            self._latest.put(self._waiting.popleft())

    def _work(self, tray: _Tray) -> None:
        while True:
            try:
                tray.get().service()
            except BaseException:
                _log.exception("a request could not be answered")
            with self._lock:
                self._idle.append(tray)
                if tray is self._latest:
                    self._next_at = 0
                self._hand_out()
