"""One process that answers requests: waitress, and its warm-up."""

import gc
import socket
import sys
import threading
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from sidepot.bots import BOTS
from sidepot.play import warm_up
from sidepot.stats import winnings
from sidepot.web.core import environment
from sidepot.web.server.dispatch import Dispatcher
from sidepot.web.study.calculator import equity
from sidepot.web.study.imports.limits import LARGEST_REQUEST
from sidepot.web.study.review import warming as coach

_THREADS = 8
_PATIENCE = 0.025  # seconds. With another database there is none: a request is mostly spent waiting for its answers
_MOST_CONNECTIONS = 2000
_OTHER_FILES = 100


def _proxy_options() -> dict[str, Any]:
    given = environment.read()
    options: dict[str, Any] = {"url_scheme": "https" if given.https else "http"}
    if proxy := given.proxy:
        options |= {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    return options


def make_server(listener: socket.socket) -> Any:
    dispatcher: Any = Dispatcher(_THREADS, _PATIENCE if connection.vendor == "sqlite" else 0)
    return create_server(
        get_wsgi_application(),
        sockets=[listener],
        _dispatcher=dispatcher,
        connection_limit=_most_connections(),
        max_request_body_size=LARGEST_REQUEST,  # `limits.sizes.small_requests` has the limit for each route
        ident="sidepot",
        **_proxy_options(),
    )


def _most_connections() -> int:
    """Browsers keep theirs open between actions, and past the limit a newcomer waits until one is closed."""
    if sys.platform == "win32":
        return 500  # there is only `select`, which takes 512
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
        warm_up()
        winnings.warm_up()
        coach.warm_up()
        equity.warm_up()
        warm_up(BOTS.values())  # last: the first time, it compiles for a while
        # What is loaded by now stays. Left in, it makes each full collection stop every thread for a tenth of a second.
        gc.collect()
        gc.freeze()
