"""Writing to the database on the path of an action."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model

_Row = TypeVar("_Row", bound=Model)

_sqlite_turn = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite has its writers poll, at up to 100 ms: a queue wakes each as soon as its turn comes."""
    outermost = not connection.in_atomic_block
    queued = outermost and connection.vendor == "sqlite" and _sqlite_turn.acquire(timeout=1)  # then SQLite's patience
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _sqlite_turn.release()


def save_all(model: type[_Row], rows: Sequence[_Row], fields: Sequence[str]) -> None:
    """Inserts the new rows in one statement, and writes these fields of the stored ones in another."""
    key = ["pk"] if connection.features.supports_update_conflicts_with_target else None  # MySQL takes none
    model._default_manager.bulk_create(rows, update_conflicts=True, update_fields=fields, unique_fields=key)
