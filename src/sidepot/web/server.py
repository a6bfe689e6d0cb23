"""Starts the room: the port, the data folder, the database, then waitress."""

import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Callable

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connections
from waitress.server import create_server

from sidepot.errors import SidepotError
from sidepot.play import warm_up
from sidepot.web import folder
from sidepot.web.study import calculator

_LARGEST_REQUEST = 1024 * 1024


def serve(host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the room's address once games can be played."""
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        if address.is_unspecified:
            host = "localhost"
        elif ":" in host:
            host = f"[{host}]"
        # On loopback, checking the name keeps other sites out (DNS rebinding). On a network its names are unknown.
        os.environ.setdefault("SIDEPOT_ALLOWED_HOSTS", f"localhost,127.0.0.1,{host}" if address.is_loopback else "*")
        os.environ["DJANGO_SETTINGS_MODULE"] = "sidepot.web.settings"
        folder.prepare()
        application = get_wsgi_application()
        _migrate()
        server = create_server(
            application, sockets=[listener], threads=8, max_request_body_size=_LARGEST_REQUEST, ident="sidepot"
        )
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
        on_ready(f"http://{host}:{port}/")
        server.run()


def _warm_up() -> None:
    warm_up()
    calculator.warm_up()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise SidepotError(
                f"port {port} is in use, perhaps by another sidepot: stop that, or pick another port with "
                f"`sidepot serve --port {port + 1 if port < 65535 else 8000}`"
            ) from error
        raise SidepotError(f"can't listen on {host}, port {port}: {error}") from error


def _migrate() -> None:
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise SidepotError(f"can't use the database in {folder.data_folder()}: {error}") from error
    finally:
        connections.close_all()
