"""Starts the room: the port, the data folder, the database, then uvicorn."""

import ipaddress
import os
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.conf import settings
from django.db import connections

from sidepot.errors import SidepotError
from sidepot.web.core import environment, folder
from sidepot.web.server import head_start
from sidepot.web.server.host.opening import open_room
from sidepot.web.server.listeners import listen
from sidepot.web.server.workers import beside


def serve(host: str, port: int, on_ready: Callable[[str], None], bots: Sequence[str] = (), workers: int = 1) -> None:
    """Serve until interrupted. `on_ready` gets the room's address once games can be played.

    `bots` are the files of the host's own bots, which the other processes load too. `workers` counts this process.
    """
    with listen(host, port, shared=workers > 1) as listener, head_start.compiling():
        url = _name_room(host, listener)
        open_room()
        folder.keep_address(settings.ROOM_URL)
        from sidepot.web.core.jobs import supervisor
        from sidepot.web.server.answering import answering, on_stop_signals, warm_up_meanwhile
        from sidepot.web.server.host import crash_marker, restarts  # models can't be imported before Django is set up

        restarts.recover()
        connections.close_all()
        with (
            crash_marker.running(),
            supervisor.working(bots),
            beside(listener, workers - 1, bots) as closing,
            answering(listener, shared=workers > 1) as server,
        ):
            with suppress(KeyboardInterrupt):
                on_stop_signals(signal.default_int_handler)
                warm_up_meanwhile()
                on_ready(url)
                while server.is_alive():
                    time.sleep(1)  # on Windows, Ctrl+C interrupts no other kind of wait
                raise RuntimeError("the HTTP server has stopped")
            closing.set()  # so that all finish at once


def _name_room(host: str, listener: socket.socket) -> str:
    """Tell the settings where the room is served, and give that address."""
    given = environment.read()
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    if address.is_unspecified:
        # As without `--host`: under another name the host's browser would be a new guest, with none of their games.
        host = "127.0.0.1" if address.version == 4 else "localhost"
    elif ":" in host:
        host = f"[{host}]"
    names = ["localhost", "127.0.0.1"]
    if not address.is_loopback:
        machine = socket.gethostname()
        names += ["any-ip", machine, f"{machine.partition('.')[0]}.local"]
        if given.smtp_url and not given.url:
            raise SidepotError("links in e-mail need the room's address: set SIDEPOT_URL to what players type")
    names = list(given.allowed_hosts or names)
    if not (given.allowed_hosts and given.url):
        names.append(host)
    os.environ["SIDEPOT_ALLOWED_HOSTS"] = ",".join(names)
    os.environ[environment.SERVED_AT] = f"http://{name_for_others(names) if address.is_unspecified else host}:{port}"
    return f"http://{host}:{port}/"


def name_for_others(names: Sequence[str]) -> str:
    """The first that another machine could open, since a link goes to a player."""
    useless = {*environment.LOOPBACK, "any-ip", "*"}
    return next((name for name in names if name not in useless and not name.startswith(".")), "localhost")
