"""Closes silent connections. uvicorn times the wait after an answer alone, and only until a byte comes."""

import asyncio
from contextlib import nullcontext
from typing import Any
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

SILENCE_SECONDS = 120


class _Connection:
    """It stays open while a request is in hand, unless its answer is waiting and none of it is read."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._requests = transport, 0
        self._wait()

    def __enter__(self) -> None:
        self._requests += 1

    def __exit__(self, *_: object) -> None:
        self._requests -= 1
        self._timer.cancel()
        self._wait()

    def _wait(self, unread: int = 0) -> None:
        self._timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._run_out, unread)

    def _run_out(self, unread_before: int) -> None:
        unread = self._transport.get_write_buffer_size()
        alive = unread != unread_before if unread else self._requests > 0
        if alive:
            self._wait(unread)
        elif unread or not self._transport.is_closing():
            self._transport.abort()


class Silences:
    """An ASGI application around another, with the `protocol` that uvicorn must serve it by."""

    def __init__(self, application: ASGIApp) -> None:
        self._application = application
        # By the addresses of both ends. Its timer keeps each alive.
        self._connections = connections = WeakValueDictionary[object, _Connection]()

        class Timed(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                ends = [transport.get_extra_info(end) or () for end in ("peername", "sockname")]
                connections[ends[0][:2], ends[1][:2]] = _Connection(transport)

        self.protocol = Timed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._connections.get((scope["client"], scope["server"])) or nullcontext():  # none, if already lost
            await self._application(scope, receive, send)
