"""The WebSocket of each feed: who may open one, its limits, and the sending of what `hub.py` has for it."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeAlias

from django.conf import settings
from starlette.responses import JSONResponse
from starlette.routing import Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from sidepot.web.core.limits import visitors
from sidepot.web.core.live.feeds import Feed, Version
from sidepot.web.core.live.hub import GONE, SIGNED_OUT, Credential, Hub, SocketRefusal, Watcher
from sidepot.web.core.middleware import is_known_host

AT_ONCE = {"person": 20, "address": 200}  # sockets in each process, times `settings.LIMITS`
LARGEST_MESSAGE = 1024  # bytes, from a client
MOST_BEHIND = 50  # messages
_PONG_SECONDS = 1
_LONGEST_REASON = 123  # bytes, by RFC 6455
_POLICY_VIOLATION, _TRY_AGAIN_LATER, _OUR_CODES = 1008, 1013, 4000

_SECRET = re.compile(r"[\w-]{1,100}", re.ASCII)
_VERSION = re.compile(r"\d{1,18}(,\d{1,18}){0,7}", re.ASCII)

_Outbox: TypeAlias = asyncio.Queue[bytes | SocketRefusal | None]


class Sockets:
    """An ASGI application, for scopes of type `websocket`."""

    def __init__(self, feeds: Sequence[Feed], hub: Hub) -> None:
        self._hub = hub
        self._open = Counter[tuple[str, str]]()
        routes = [WebSocketRoute(feed.path, partial(self._serve, feed)) for feed in feeds]
        self._router: ASGIApp = Router(routes, redirect_slashes=False, default=_no_route)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(WebSocketDisconnect):
            await self._router(scope, receive, send)

    async def _serve(self, feed: Feed, socket: WebSocket) -> None:
        if refusal := _from_elsewhere(socket):
            return await _deny(socket, refusal)
        if (credential := _credential(socket)) is None:
            return await _deny(socket, SIGNED_OUT)
        address = visitors.network(socket.client.host if socket.client else "")
        who = [("person", credential.secret), ("address", address)]
        if any(self._open[kind, name] >= AT_ONCE[kind] * settings.LIMITS for kind, name in who):
            return await _deny(socket, SocketRefusal(429, "you have too many tables open at once: close some"))
        outbox: _Outbox = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def deliver(news: bytes | SocketRefusal | None) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(post, news)

        def post(news: bytes | SocketRefusal | None) -> None:
            if outbox.qsize() <= MOST_BEHIND:  # past that, `_send` will close the socket
                outbox.put_nowait(news)

        watcher = Watcher((feed, socket.path_params["key"]), credential, socket.query_params, _since(socket), deliver)
        with self._counted(who), self._hub.watching(watcher):
            first = await outbox.get()
            if isinstance(first, SocketRefusal):
                return await _deny(socket, first)
            await socket.accept()
            return await _converse(socket, first, outbox)

    @contextmanager
    def _counted(self, who: list[tuple[str, str]]) -> Iterator[None]:
        self._open.update(who)
        try:
            yield
        finally:
            self._open -= Counter(who)


async def _converse(socket: WebSocket, first: bytes | None, outbox: _Outbox) -> None:
    """Until either side has had enough."""
    sides = [asyncio.create_task(_send(socket, first, outbox)), asyncio.create_task(_listen(socket))]
    try:
        await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for side in sides:
            side.cancel()
    # A side fails if it sends just as the connection is lost or closed, and then there is nobody to tell.
    endings = await asyncio.gather(*sides, return_exceptions=True)
    if ending := next((ending for ending in endings if isinstance(ending, tuple)), None):
        with suppress(RuntimeError):
            await socket.close(*ending)


async def _send(socket: WebSocket, news: bytes | SocketRefusal | None, outbox: _Outbox) -> tuple[int, str]:
    """Gives the code and the reason with which to close."""
    while not isinstance(news, SocketRefusal):
        if news:
            await socket.send_text(news.decode())
        if outbox.qsize() > MOST_BEHIND:
            return _TRY_AGAIN_LATER, "you have fallen behind: connect again"
        news = await outbox.get()
    return _OUR_CODES + news.status, news.why.encode()[:_LONGEST_REASON].decode(errors="ignore")


async def _listen(socket: WebSocket) -> tuple[int, str] | None:
    """A browser's script can't send a real ping, and needs one to learn that its line is dead."""
    while (heard := await socket.receive())["type"] == "websocket.receive":
        if heard.get("text") != "ping":
            return _POLICY_VIOLATION, "this socket only tells: send actions by POST"
        await socket.send_text("pong")
        await asyncio.sleep(_PONG_SECONDS)
    return None


def _from_elsewhere(socket: WebSocket) -> SocketRefusal | None:
    """Any site's script can open a socket here with the visitor's cookie. Only a program leaves the Origin out."""
    host = socket.headers.get("host", "")
    if not is_known_host(host):
        return SocketRefusal(400, "the room does not answer to this name")
    own = f"{'https' if socket.scope['scheme'] == 'wss' else 'http'}://{host}"
    if socket.headers.get("origin", own) not in (own, *settings.CSRF_TRUSTED_ORIGINS):
        return SocketRefusal(403, "only the room's own pages may open a socket")
    return None


def _credential(socket: WebSocket) -> Credential | None:
    scheme, _, token = socket.headers.get("authorization", "").partition(" ")
    is_token = scheme.lower() == "bearer"
    secret = token if is_token else socket.cookies.get(settings.SESSION_COOKIE_NAME, "")
    return Credential(secret, is_token) if _SECRET.fullmatch(secret) else None


def _since(socket: WebSocket) -> Version | None:
    claimed = socket.query_params.get("since", "")
    return tuple(map(int, claimed.split(","))) if _VERSION.fullmatch(claimed) else None


async def _deny(socket: WebSocket, refusal: SocketRefusal) -> None:
    await socket.send_denial_response(JSONResponse({"detail": refusal.why}, refusal.status))


async def _no_route(scope: Scope, receive: Receive, send: Send) -> None:
    await _deny(WebSocket(scope, receive, send), GONE)
