"""Lines over TCP, with a limit on their length and on the wait."""

import socket
import time
from contextlib import suppress

from sidepot.errors import InvalidError, SidepotError, quoted

_MAX_LINE = 4096  # bytes
_LONGEST_WAIT = 10**6  # seconds


class WireError(SidepotError):
    """The other end can't be reached, has gone, or doesn't speak the protocol."""


class Wire:
    def __init__(self, connection: socket.socket, peer: str, timeout: float) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._unread = connection, b""
        self.peer = peer  # for messages
        self.timeout = timeout

    def send(self, line: str) -> None:
        try:
            self._socket.settimeout(self.timeout)
            self._socket.sendall(line.encode("ascii") + b"\r\n")
        except TimeoutError:
            raise WireError(f"{self.peer} read nothing for {self.timeout:g} s") from None
        except OSError:
            raise self.dropped() from None

    def receive(self) -> str | None:
        """The next line that is no comment, or None once the other end has closed."""
        deadline = time.monotonic() + self.timeout
        while True:
            line, ended, rest = self._unread.partition(b"\n")
            if len(line) >= _MAX_LINE:
                raise WireError(f"{self.peer} sent a line of {_MAX_LINE:,} bytes or more, which is over the limit")
            if ended:
                self._unread, text = rest, line.decode("ascii", "replace").strip()
                if text and text[0] not in "#;":
                    return text
            elif more := self._more(deadline):
                self._unread += more
            elif line:
                raise WireError(f"{self.dropped()} in the middle of a line, {quoted(line.decode('ascii', 'replace'))}")
            else:
                return None

    def dropped(self) -> WireError:
        return WireError(f"{self.peer} dropped the connection")

    def _more(self, deadline: float) -> bytes:
        try:
            if (left := deadline - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    self._socket.settimeout(left)
                    return self._socket.recv(_MAX_LINE)
        except OSError:
            raise self.dropped() from None
        raise WireError(f"{self.peer} timed out: no line came in {self.timeout:g} s")


def require_seconds(name: str, seconds: float) -> None:
    if not 0 < seconds <= _LONGEST_WAIT:
        raise InvalidError(f"{name} must be above zero, and {_LONGEST_WAIT:,} seconds at most")


def connect(host: str, port: int, timeout: float) -> socket.socket:
    try:
        return socket.create_connection((host, port), min(timeout, 30))
    except ConnectionRefusedError:
        raise WireError(f"{host}:{port} refused the connection: start the dealer first, and check the port") from None
    except (OSError, UnicodeError) as error:
        raise WireError(f"can't connect to {quoted(host)}, port {port}: {_cause(error)}") from None


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise WireError(f"can't listen on {quoted(host)}, port {port}: {_cause(error)}") from None


def accept(listener: socket.socket) -> socket.socket:
    """The first to connect. Nobody else can, afterwards."""
    with listener:
        listener.settimeout(0.2)  # Windows notices Ctrl-C only between waits
        while True:
            with suppress(TimeoutError):
                return listener.accept()[0]


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
