"""One process that answers: uvicorn with the sockets and the clocks beside it, and its warm-up."""

import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from starlette.types import ASGIApp

from sidepot.bots import BOTS
from sidepot.play import warm_up
from sidepot.stats import winnings
from sidepot.web.core import environment
from sidepot.web.core.live.clocks import CLOCKS
from sidepot.web.core.live.feeds import FEEDS
from sidepot.web.core.live.hub import Hub
from sidepot.web.core.live.sockets import LARGEST_MESSAGE, Sockets
from sidepot.web.core.live.timekeeper import Timekeeper
from sidepot.web.core.turns import Turns
from sidepot.web.people.accounts import credentials
from sidepot.web.server import head_start
from sidepot.web.server.gateway import Gateway
from sidepot.web.server.silences import SILENCE_SECONDS, Silences
from sidepot.web.study.calculator import equity
from sidepot.web.study.review import warming as coach

_PATIENCE = 0.025  # seconds. With another database there is none: a request is mostly spent waiting for its answers
_CLOSING_SECONDS = 5
_LARGEST_HEADERS = 256 * 1024  # every program on localhost shares its cookies
_MOST_CONNECTIONS = 2000
_OTHER_FILES = 100


@contextmanager
def answering(listener: socket.socket, *, shared: bool = False) -> Iterator[threading.Thread]:
    """Answers on the thread that it gives, until the block ends. Other processes answer on a `shared` listener too."""
    turns, given = Turns(_PATIENCE if connection.vendor == "sqlite" else 0), environment.read()
    hub = Hub(credentials.owners, turns)
    gateway = Gateway(get_wsgi_application(), Sockets(FEEDS, hub), turns, proxy=given.proxy, https=given.https)
    # The clocks stop first: nobody can act in a room that is closing.
    with hub.running(), serving(gateway, listener, shared=shared) as thread, Timekeeper(CLOCKS, turns).running():
        yield thread


@contextmanager
def serving(application: ASGIApp, listener: socket.socket, *, shared: bool = False) -> Iterator[threading.Thread]:
    """At the end it closes the listener and the sockets, and finishes the answers in hand, for a few seconds."""
    # Connections inherit these. asyncio would not set the first, and each answer's body would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    silences = Silences(application)
    config = uvicorn.Config(
        silences,
        interface="asgi3",
        http=silences.protocol,
        ws="websockets-sansio",
        lifespan="off",
        workers=2 if shared else 1,  # it starts none: on Windows it picks a loop that can share
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        headers=[("server", "sidepot")],
        limit_concurrency=_most_connections(shared),
        timeout_keep_alive=SILENCE_SECONDS,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
        h11_max_incomplete_event_size=_LARGEST_HEADERS,
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # it would cost each socket 50 KB, and each message its time
    )
    server = uvicorn.Server(config)
    # Not on the main thread, where uvicorn would take the signals for itself.
    thread = threading.Thread(target=server.run, args=[[listener]], name="uvicorn", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join()


def on_stop_signals(handler: Callable[..., Any]) -> None:
    """A service manager's stop, or a closed terminal, is no crash. Under nohup, SIGHUP stays ignored."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, handler)


def _most_connections(shared: bool) -> int:
    """Sockets count too. Browsers keep theirs open between actions, and past the limit a request gets 503."""
    if sys.platform == "win32":
        return 500 if shared else _MOST_CONNECTIONS  # workers can share a port only through `select`, which takes 512
    import resource

    wanted = 2 * _MOST_CONNECTIONS + _OTHER_FILES  # each may have a file open too
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - _OTHER_FILES, _OTHER_FILES) // 2


def warm_up_meanwhile() -> None:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    if settings.WARM_UP:
        import_module(settings.ROOT_URLCONF)  # the first request would load it more slowly beside the compiler
        coach.begin(head_start.wait)
        warm_up()
        coach.warm_up()
        winnings.warm_up()
        equity.warm_up()
        warm_up(BOTS.values())  # last: the first time, it compiles for a while
        # What is loaded by now stays. Left in, it makes each full collection stop every thread for a tenth of a second.
        gc.collect()
        gc.freeze()
