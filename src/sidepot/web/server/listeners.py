"""The room's port, and how its workers share it."""

import errno
import socket
import sys

from sidepot.errors import SidepotError


def listen(host: str, port: int, *, shared: bool) -> socket.socket:
    try:
        # Never with `reuse_port` at first, which would let it join another room on that port.
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        return fair_share(listener) if shared else listener
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise SidepotError(
                f"port {port} is in use, perhaps by another sidepot: stop that, or pick another port with "
                f"`sidepot serve --port {port + 1 if port < 65535 else 8000}`"
            ) from error
        raise SidepotError(f"can't listen on {host}, port {port}: {error}") from error


def fair_share(listener: socket.socket) -> socket.socket:
    """What one of several workers should accept from, in place of this.

    From one listener, the quickest worker takes nearly every connection. Linux alone deals them evenly among several.
    """
    if sys.platform == "linux":
        with listener:
            address, family = listener.getsockname(), listener.family
        listener = socket.create_server(address, family=family, reuse_port=True)
    return listener
