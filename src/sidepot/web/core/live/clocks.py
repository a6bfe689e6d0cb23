"""Rows that ask to be woken at a time. Apps register their clocks here, and `timekeeper.py` runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.dispatch import Signal

# Sent by a `Clock`, with `key` and `due_at`, once they are committed.
expected = Signal()


@dataclass(frozen=True)
class Clock:
    """`model` has an indexed `due_at`, in room time, which is null while nothing is awaited.

    `fire` is given the key of a row whose time has come. It may be called early, twice, or in two processes at once,
    so it looks at the row again, and writes through a version check.
    """

    model: type[Model]
    fire: Callable[[Any], None]

    def expect(self, key: Any, due_at: float | None) -> None:
        """Call it in the transaction that stores `due_at`. Without it, the row is fired up to a second or two late."""
        transaction.on_commit(partial(expected.send, self, key=key, due_at=due_at))

    def is_running(self) -> bool:
        return self.model._default_manager.filter(due_at__isnull=False).exists()

    def due_by(self, moment: float) -> list[Any]:
        return list(self.model._default_manager.filter(due_at__lte=moment).values_list("pk", flat=True))


CLOCKS: list[Clock] = []


def register(clock: Clock) -> None:
    CLOCKS.append(clock)
