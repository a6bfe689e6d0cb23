"""The ASGI application: sockets go to `core/live`, and whole requests to Django's views, on threads."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sidepot.web.core.limits.sizes import BODY_FAULT, largest_body
from sidepot.web.core.turns import Turns
from sidepot.web.server.silences import SILENCE_SECONDS

THREADS = 8
_BLOCK, _BLOCKS_AHEAD = 2**20, 10  # of a file that is sent. Only a larger one lets its reader hold a thread
_IN_MEMORY = 512 * 1024  # bytes of a body. A larger one waits in a temporary file


class Gateway:
    def __init__(self, site: Any, sockets: ASGIApp, turns: Turns, *, proxy: str = "", https: bool = False) -> None:
        """`site` is a WSGI application, and `proxy` the address whose X-Forwarded headers are believed, or `*`."""
        self._site, self._sockets, self._turns, self._https = site, sockets, turns, https
        self._on_thread: Any = WSGIMiddleware(self._respond, THREADS, _BLOCKS_AHEAD)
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
        with _spool() as body:
            try:
                read: dict[str, object] = {"CONTENT_LENGTH": str(await _read_body(Request(scope, receive), body))}
            except ClientDisconnect:
                return None
            except TimeoutError:
                await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
                return await send({"type": "http.response.body"})
            except OSError as error:
                read = {BODY_FAULT: error}
            await self._on_thread({**scope, "environ": read | {"wsgi.input": body}}, receive, send)
            return None

    def _respond(self, environ: Any, start_response: Any) -> Any:
        environ |= environ["asgi.scope"]["environ"]
        environ["wsgi.file_wrapper"] = lambda file, _: FileWrapper(file, _BLOCK)
        with self._turns.take():
            return self._site(environ, start_response)


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    body = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    try:
        yield body
    finally:
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            body.close()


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


def _believable(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Under WSGI, `X_A` could pass for `X-A`.

    Of X-Forwarded-For, only the last address is the proxy's own word. With `*`, uvicorn would take the first.
    """
    others = [(name, value) for name, value in headers if b"_" not in name and name != b"x-forwarded-for"]
    hops = [(name, value.rpartition(b",")[2]) for name, value in headers if name == b"x-forwarded-for"]
    return others + hops[-1:]
