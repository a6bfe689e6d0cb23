"""Tells each socket of this process what has changed. One thread does all the reading, and the database is the bus."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic, sleep
from typing import NamedTuple, TypeAlias
from uuid import UUID

from django.db import Error, connection
from django.http import Http404

from sidepot.errors import SidepotError
from sidepot.web.core.faults import fault_behind
from sidepot.web.core.live import feeds
from sidepot.web.core.live.feeds import Feed, Snapshot, Version, Viewer
from sidepot.web.core.polling import Lookout
from sidepot.web.core.refusals import status_of
from sidepot.web.core.turns import Turns

_log = logging.getLogger(__name__)

POLL_SECONDS = 0.08
RECHECK_SECONDS = 10.0
_RETRY_SECONDS = 0.5
_BATCH = 500  # keys in one query


class Credential(NamedTuple):
    secret: str
    is_token: bool  # or else the key of a session


class SocketRefusal(NamedTuple):
    status: int
    why: str


# Gives the user's id for each credential that is good now.
Identify: TypeAlias = Callable[[Collection[Credential]], Mapping[Credential, int]]
_Topic: TypeAlias = tuple[Feed, UUID]

SIGNED_OUT = SocketRefusal(401, 'sign in, or send a valid token as "Authorization: Bearer TOKEN"')
GONE = SocketRefusal(404, "you have no such thing")
_BROKEN = SocketRefusal(500, "something went wrong in the room")
_AWAY = SocketRefusal(503, "the room's database does not answer: try again shortly")


@dataclass(eq=False)
class Watcher:
    """One socket. `deliver` is called on the hub's thread, and never after a refusal."""

    topic: _Topic
    credential: Credential
    query: Mapping[str, str]
    told: Version | None
    deliver: Callable[[bytes | SocketRefusal | None], None]  # None lets a fresh one in, with nothing to say
    fresh: bool = True


class Hub:
    def __init__(self, identify: Identify, turns: Turns) -> None:
        self._identify, self._turns = identify, turns
        self._lock, self._stirred = threading.Lock(), threading.Event()
        self._watchers: dict[_Topic, set[Watcher]] = {}
        self._changed: set[_Topic] = set()
        self._poll_at = self._rechecked_at = 0.0
        self._lookout = Lookout()
        self._closing = False

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="sockets", daemon=True)
        feeds.committed.connect(self._wake)
        thread.start()
        try:
            yield
        finally:
            feeds.committed.disconnect(self._wake)
            self._closing = True
            self._stirred.set()
            thread.join()

    @contextmanager
    def watching(self, watcher: Watcher) -> Iterator[None]:
        with self._lock:
            self._watchers.setdefault(watcher.topic, set()).add(watcher)
        self._wake(*watcher.topic)
        try:
            yield
        finally:
            self._drop(watcher)

    def _drop(self, watcher: Watcher) -> None:
        with self._lock:
            if others := self._watchers.pop(watcher.topic, set()) - {watcher}:
                self._watchers[watcher.topic] = others

    def _wake(self, sender: Feed, key: UUID, **_: object) -> None:
        with self._lock:
            if (sender, key) in self._watchers:
                self._changed.add((sender, key))
                self._stirred.set()

    def _run(self) -> None:
        while not self._closing:
            try:
                self._attend()
            except Exception as error:  # the sockets stay, and the next poll finds what they have missed
                if not fault_behind(error):
                    _log.exception("the sockets could not be told of a change")
                for watcher in self._everyone():
                    if watcher.fresh:
                        self._refuse(watcher, _AWAY)
                self._hang_up()
                sleep(_RETRY_SECONDS)
            if not self._watchers:
                self._hang_up()
            self._stirred.wait(self._poll_at - monotonic() if self._watchers else None)
            self._stirred.clear()
        self._hang_up()

    def _hang_up(self) -> None:
        connection.close()
        self._lookout = Lookout()

    def _attend(self) -> None:
        polling = monotonic() >= self._poll_at
        if polling:
            self._poll_at = monotonic() + POLL_SECONDS
        polling = polling and bool(self._watchers) and self._lookout.worth_a_poll()
        if polling or self._changed:
            with self._turns.take():
                moved = self._poll() if polling else set()
                with self._lock:
                    changed, self._changed = self._changed, set()
                self._tell(moved | changed)
        if monotonic() >= self._rechecked_at + RECHECK_SECONDS:
            self._rechecked_at = monotonic()
            self._signed_in(self._everyone())

    def _poll(self) -> set[_Topic]:
        """What has changed, whichever process wrote it."""
        watchers, watched = self._everyone(), defaultdict[Feed, set[UUID]](set)
        for watcher in watchers:
            feed, key = watcher.topic
            watched[feed].add(key)
        stored: dict[_Topic, Version] = {}
        for feed, (*keys,) in watched.items():
            for first in range(0, len(keys), _BATCH):
                stored |= {(feed, key): found for key, found in feed.versions(keys[first : first + _BATCH]).items()}
        return {watcher.topic for watcher in watchers if watcher.told != stored.get(watcher.topic)}

    def _tell(self, topics: set[_Topic]) -> None:
        with self._lock:
            watchers = [watcher for topic in topics for watcher in self._watchers.get(topic, ())]
        snapshots = {topic: _read(*topic) for topic in topics}
        # After the reading, so that nothing which happened after a sign-out can be sent.
        for watcher, user_id in self._signed_in(watchers):
            snapshot = snapshots[watcher.topic]
            if isinstance(snapshot, SocketRefusal):
                self._refuse(watcher, snapshot)
            elif watcher.fresh or watcher.told != snapshot.version:
                self._send(watcher, user_id, snapshot)

    def _send(self, watcher: Watcher, user_id: int, snapshot: Snapshot) -> None:
        viewer = Viewer(user_id, watcher.credential.is_token, watcher.query, watcher.fresh)
        try:
            message = snapshot.message(viewer, watcher.told)
        except Error:
            raise
        except Exception as error:
            self._refuse(watcher, _refusal_for(error))
        else:
            watcher.told, watcher.fresh = snapshot.version, False
            watcher.deliver(message)

    def _signed_in(self, watchers: list[Watcher]) -> list[tuple[Watcher, int]]:
        """Each with the id of its user. The others are refused."""
        credentials = list({watcher.credential for watcher in watchers})
        users: dict[Credential, int] = {}
        for first in range(0, len(credentials), _BATCH):
            users |= self._identify(credentials[first : first + _BATCH])
        for watcher in watchers:
            if watcher.credential not in users:
                self._refuse(watcher, SIGNED_OUT)
        return [(watcher, users[watcher.credential]) for watcher in watchers if watcher.credential in users]

    def _refuse(self, watcher: Watcher, refusal: SocketRefusal) -> None:
        self._drop(watcher)
        watcher.deliver(refusal)

    def _everyone(self) -> list[Watcher]:
        with self._lock:
            return [watcher for watchers in self._watchers.values() for watcher in watchers]


def _read(feed: Feed, key: UUID) -> Snapshot | SocketRefusal:
    try:
        return feed.read(key) or GONE
    except Error:
        raise
    except Exception as error:
        return _refusal_for(error)


def _refusal_for(error: Exception) -> SocketRefusal:
    if isinstance(error, Http404):
        return GONE  # in the same words whether or not it exists
    if isinstance(error, SidepotError):
        return SocketRefusal(status_of(error), str(error))
    _log.error("a socket could not be told of a change", exc_info=error)
    return _BROKEN
