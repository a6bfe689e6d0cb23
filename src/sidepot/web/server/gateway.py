"""The ASGI application: sockets go to `core/live`, and whole requests to Django's views, on threads."""

import asyncio
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sidepot.web.core.limits.sizes import largest_body
from sidepot.web.core.turns import Turns

THREADS = 8
SILENCE_SECONDS = 120  # then a connection is closed, between requests or in the middle of a body
_IN_MEMORY = 512 * 1024  # bytes of a body. A larger one waits in a temporary file
_FILE_BLOCK = 64 * 1024
_UNSENT_BLOCKS = 1024  # of an answer, before a slow reader holds up its thread
_BODY = "sidepot.body"


class Gateway:
    def __init__(self, site: Any, sockets: ASGIApp, turns: Turns, *, proxy: str = "", https: bool = False) -> None:
        """`site` is a WSGI application, and `proxy` the address whose X-Forwarded headers are believed, or `*`."""
        self._site, self._sockets, self._turns, self._https = site, sockets, turns, https
        self._threads: Any = WSGIMiddleware(self._answer, THREADS, _UNSENT_BLOCKS)
        route: Any = self._route
        self._behind_proxy: Any = ProxyHeadersMiddleware(route, proxy) if proxy else route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["headers"] = _believable(scope["headers"])
        if self._https:  # unless the proxy says otherwise
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self._behind_proxy(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await self._sockets(scope, receive, send)
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            try:
                length = await _read_body(Request(scope, receive), body)
            except ClientDisconnect:
                return None
            except TimeoutError:
                await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
                return await send({"type": "http.response.body"})
            await self._threads({**scope, _BODY: (body, length)}, receive, send)
        return None

    def _answer(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        body, length = environ["asgi.scope"][_BODY]
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(length), "wsgi.file_wrapper": _in_large_blocks}
        with self._turns.take():
            answer: Iterable[bytes] = self._site(environ, start_response)
        return answer


async def _read_body(request: Request, body: IO[bytes]) -> int:
    """Before it has a thread, so that a slow sender holds none. Gives its length.

    A body over the limit is left unread. `limits.sizes.small_requests` refuses it by the length alone.
    """
    most = largest_body(request.scope["path"])
    if (declared := int(request.headers.get("content-length", 0))) > most:
        return declared
    length, loop = 0, asyncio.get_running_loop()
    async with asyncio.timeout(SILENCE_SECONDS) as silence:
        async for block in request.stream():
            if (length := length + len(block)) > most:
                break
            body.write(block)
            silence.reschedule(loop.time() + SILENCE_SECONDS)
    body.seek(0)
    return length


def _believable(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """WSGI can't tell `X_A` from `X-A`. And of X-Forwarded-For, only the last address is the proxy's own word."""
    kept, forwarded = [], None
    for name, value in headers:
        if name == b"x-forwarded-for":
            forwarded = (name, value.rpartition(b",")[2])
        elif b"_" not in name:
            kept.append((name, value))
    return [*kept, forwarded] if forwarded else kept


def _in_large_blocks(file: IO[bytes], _: int) -> FileWrapper:
    """Each block is passed between threads, and Django's are of 4 KB."""
    return FileWrapper(file, _FILE_BLOCK)
