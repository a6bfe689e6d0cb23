"""Runs a WSGI application on threads, for an ASGI server.

Each crossing between the event loop and a thread costs about as much as a query. The usual adapters make five for a
request, on whichever thread is free. This makes one, on the thread whose caches are warm.
"""

import asyncio
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import monotonic
from typing import Any

from starlette.types import Message, Scope, Send

from sidepot.web.core.turns import Turns

THREADS = 8
# An answer goes in one piece, unless it outgrows this, or takes longer to make. Only then can its reader hold a thread.
_PIECE_BYTES = 8 * 2**20
_PIECE_SECONDS = 1
_STALLED_SECONDS = 120


class WsgiThreads:
    def __init__(self, site: Any, turns: Turns) -> None:
        """`site` gives answers that have a `close`, as Django's do."""
        self._site, self._turns = site, turns
        self._next = asyncio.Lock()
        self._idle = asyncio.LifoQueue[ThreadPoolExecutor]()
        for _ in range(THREADS):
            self._idle.put_nowait(ThreadPoolExecutor(1, "request"))

    async def answer(self, scope: Scope, body: dict[str, Any], send: Send) -> None:
        """`body` is that part of the environ."""
        loop = asyncio.get_running_loop()

        async def send_all(messages: Iterable[Message]) -> None:
            for message in messages:
                await send(message)

        def send_early(messages: Iterable[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result(_STALLED_SECONDS)

        # Requests wait for their turn here, where they wake no other thread.
        async with self._next:
            thread = await self._idle.get()
            work = loop.run_in_executor(thread, self._run, _environ(scope) | body, send_early)
            work.add_done_callback(lambda _: self._idle.put_nowait(thread))
            await asyncio.wait([work], timeout=self._turns.patience)
        await send_all(await work)

    def _run(self, environ: dict[str, Any], send_early: Callable[[Iterable[Message]], None]) -> list[Message]:
        """Gives what is left to send."""
        head: list[Message] = []

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
            head.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        with self._turns.take():
            answer = self._site(environ, start_response)
        piece, send_at = bytearray(), monotonic() + _PIECE_SECONDS
        with closing(answer):
            for block in answer:
                if len(piece) > _PIECE_BYTES or monotonic() > send_at:
                    send_early([*head, {"type": "http.response.body", "body": bytes(piece), "more_body": True}])
                    head.clear()
                    piece.clear()
                    send_at = monotonic() + _PIECE_SECONDS
                piece += block
        return [*head, {"type": "http.response.body", "body": bytes(piece)}]


def _environ(scope: Scope) -> dict[str, Any]:
    """By PEP 3333."""
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # `X_A` could pass for `X-A`
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            headers[key] = headers[key] + ("; " if name == b"cookie" else ",") + text if key in headers else text
    headers.pop("HTTP_CONTENT_LENGTH", None)
    content_type = headers.pop("HTTP_CONTENT_TYPE", "")
    server_name, server_port = scope["server"]
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": content_type,
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
