"""Things that can be watched over a WebSocket. Apps register their feeds here, and `hub.py` serves them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeAlias
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

Version: TypeAlias = tuple[int, ...]

# Sent by a `Feed`, with `key`, once a change is committed.
committed = Signal()


@dataclass(frozen=True)
class Viewer:
    user_id: int
    by_program: bool  # with a token, not a browser's session
    query: Mapping[str, str]  # of the socket's address
    fresh: bool  # nothing has been sent on this socket yet


class Snapshot(Protocol):
    """A watched thing, read once for all its viewers."""

    @property
    def version(self) -> Version: ...

    def message(self, viewer: Viewer, since: Version | None) -> bytes | None:
        """What has changed, as JSON that this viewer may see. `Http404` or a `SidepotError` closes their socket.

        For a fresh viewer, `since` is whatever they claim to have.
        """


@dataclass(frozen=True)
class Feed:
    path: str  # as Starlette writes a route, with `{key:uuid}` in it
    versions: Callable[[Collection[UUID]], Mapping[UUID, Version]]  # of those that exist, in one query
    read: Callable[[UUID], Snapshot | None]

    def changed(self, key: UUID) -> None:
        """Call it in the transaction that writes. Watchers in other processes learn of the change from `versions`."""
        transaction.on_commit(partial(committed.send, self, key=key))


FEEDS: list[Feed] = []


def register(feed: Feed) -> None:
    FEEDS.append(feed)
