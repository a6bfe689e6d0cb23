"""Carries ranges through a hand's public events, and remembers them, so that each event is read once."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

from sidepot.rules import Event, Setup

Reader = TypeVar("Reader", bound=Hashable)  # whose view of the ranges it is, such as a seat
Point = TypeVar("Point")  # the ranges at one point in a hand

_lock = threading.Lock()  # one for all, so that a bot which has a replay can still be copied


class HandReplay(Generic[Reader, Point]):
    """What it remembers only saves time: a new one gives the same answers. Threads may share it."""

    def __init__(
        self, start: Callable[[Reader, Setup], Point], after: Callable[[Reader, Point, Event], Point], kept: int
    ) -> None:
        self._start, self._after = start, after
        self._points: LRUCache[tuple[Reader, Setup, tuple[Event, ...]], Point] = LRUCache(kept)

    def at(self, reader: Reader, setup: Setup, events: tuple[Event, ...]) -> Point:
        known = len(events)
        with _lock:
            while (point := self._points.get((reader, setup, events[:known]))) is None and known:
                known -= 1
        if point is None:
            point = self._start(reader, setup)
        for count in range(known + 1, len(events) + 1):
            point = self._after(reader, point, events[count - 1])
            with _lock:
                self._points[reader, setup, events[:count]] = point
        return point

    def forget(self) -> None:
        with _lock:
            self._points.clear()
