"""What this process last worked out for each busy table, so that an action need not replay its hand.

Nothing here is believed unless it agrees with the database: it is safe to lose, and another process may play between.
"""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from cachetools import LRUCache

from sidepot.play import Sitting
from sidepot.play.frames import FrameBuilder
from sidepot.web.play.table.models import SeatedGame

MOST_TABLES = 400
MOST_VIEWERS = 800

_sittings: LRUCache[UUID, tuple[Any, Sitting]] = LRUCache(MOST_TABLES)
_moves: LRUCache[tuple[UUID, int], tuple[SeatedGame, datetime]] = LRUCache(MOST_TABLES)
_builders: LRUCache[Hashable, FrameBuilder] = LRUCache(MOST_VIEWERS)
_lock = threading.Lock()


def sitting(table_id: UUID, stored: Any) -> Sitting:
    """The same as `Sitting.from_json(stored)`."""
    with _lock:
        known = _sittings.get(table_id)
    if known and known[0] == stored:
        return known[1]
    found = Sitting.from_json(stored)
    remember(table_id, stored, found)
    return found


def remember(table_id: UUID, stored: Any, sitting: Sitting) -> None:
    with _lock:
        _sittings[table_id] = (stored, sitting)


def last_move(table_id: UUID, user_id: int) -> tuple[SeatedGame, datetime] | tuple[None, None]:
    """The person's place after the last move that this process stored, and the row's `played`."""
    with _lock:
        return _moves.get((table_id, user_id)) or (None, None)


def note_move(user_id: int, place: SeatedGame, played: datetime) -> None:
    with _lock:
        _moves[place.table_id, user_id] = (place, played)


@contextmanager
def frame_builder(viewer: Hashable) -> Iterator[FrameBuilder]:
    """It is lent to one request at a time: another meanwhile gets a new one."""
    with _lock:
        lent = _builders.pop(viewer, None) or FrameBuilder()
    yield lent
    with _lock:
        _builders[viewer] = lent
