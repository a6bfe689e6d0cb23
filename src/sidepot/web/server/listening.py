"""Waits on the connections, in place of waitress's own loop.

That one asks every open connection what it waits for, three times in each request. Nearly all are players' who are
thinking, so this one asks only those on which something is happening.
"""

import select
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event
from time import monotonic
from typing import Any

from waitress import wasyncore

_ROUND_SECONDS = 1  # then all are asked, since waitress may have timed some out
_CLOSING_SECONDS = 5


def listen(server: Any, closing: Event) -> None:
    """Until `closing` is set, as an interrupt sets it. Then it finishes the answers in hand, for a few seconds.

    The server's dispatcher is a `dispatch.Dispatcher`.
    """
    wait = _Watch(server).wait if hasattr(select, "poll") else partial(wasyncore.poll, map=server._map)

    def attend(seconds: float) -> None:
        due = server.task_dispatcher.look()
        wait(seconds if due is None else min(due, seconds))

    with suppress(SystemExit, KeyboardInterrupt):
        while not closing.is_set():
            attend(_ROUND_SECONDS)
    closing.set()
    server.accepting, deadline = False, monotonic() + _CLOSING_SECONDS
    while _hang_up_on_the_idle(server) and (left := deadline - monotonic()) > 0:
        attend(min(left, _ROUND_SECONDS))


def on_stop_signals(handler: Callable[..., Any]) -> None:
    """A service manager's stop, or a closed terminal, is no crash. Under nohup, SIGHUP stays ignored."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, handler)


def _hang_up_on_the_idle(server: Any) -> bool:
    """Gives whether any connection is left."""
    for connection in list(server.active_channels.values()):
        if not (connection.requests or connection.total_outbufs_len):
            connection.handle_close()
    return bool(server.active_channels)


class _Watch:
    def __init__(self, server: Any) -> None:
        self._server, self._open = server, server._map
        self._poll = select.poll()
        self._stirring: set[int] = set()
        self._round_at = 0.0

    def wait(self, seconds: float) -> None:
        if monotonic() >= self._round_at:
            self._stirring, self._round_at = self._stirring | self._open.keys(), monotonic() + _ROUND_SECONDS
        self._stirring = {number for number in self._stirring if self._ask(number)}
        for number, events in self._poll.poll(1000 * seconds):
            self._stirring.add(number)
            if (connection := self._open.get(number)) is not None:
                wasyncore.readwrite(connection, events)
            if connection is self._server:  # there is a new connection
                self._round_at = 0

    def _ask(self, number: int) -> bool:
        """Notes what it waits for, and gives whether that can change with no event on it."""
        connection, events = self._open.get(number), 0
        if connection is not None:
            events = select.POLLIN * bool(connection.readable()) | select.POLLOUT * bool(connection.writable())
        self._poll.register(number, events)
        if not events:  # or a hang-up would be told again and again
            self._poll.unregister(number)
        return connection is self._server or (connection is not None and events != select.POLLIN)
