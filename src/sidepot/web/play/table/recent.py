"""What this process last worked out for each busy table, so that an action need not replay its hand.

Nothing here is believed unless it agrees with the database: it is safe to lose, and another process may play between.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from uuid import UUID

from sidepot.play import Sitting
from sidepot.play.frames import FrameBuilder

MOST_TABLES = 400

_Kept = TypeVar("_Kept")


class _Latest(Generic[_Kept]):
    """One for each table. When it is full, the table that has waited longest goes."""

    def __init__(self) -> None:
        self._kept: OrderedDict[UUID, _Kept] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, table_id: UUID) -> _Kept | None:
        with self._lock:
            return self._kept.pop(table_id, None)

    def put(self, table_id: UUID, item: _Kept) -> None:
        with self._lock:
            self._kept[table_id] = item
            self._kept.move_to_end(table_id)
            if len(self._kept) > MOST_TABLES:
                self._kept.popitem(last=False)


_sittings: _Latest[tuple[Any, Sitting]] = _Latest()
_tellers: _Latest[FrameBuilder] = _Latest()


def sitting(table_id: UUID, stored: Any) -> Sitting:
    """The same as `Sitting.from_json(stored)`."""
    known = _sittings.take(table_id)
    found = known[1] if known and known[0] == stored else Sitting.from_json(stored)
    remember(table_id, stored, found)
    return found


def remember(table_id: UUID, stored: Any, sitting: Sitting) -> None:
    _sittings.put(table_id, (stored, sitting))


@contextmanager
def teller(table_id: UUID) -> Iterator[FrameBuilder]:
    """It is lent to one request at a time: another meanwhile gets a new one."""
    lent = _tellers.take(table_id) or FrameBuilder()
    yield lent
    _tellers.put(table_id, lent)
