"""The real server on threads of the test's own process."""

import socket
from contextlib import contextmanager

from django.db.models import F

from sidepot.web.core.live import room_time
from sidepot.web.core.live.clocks import CLOCKS
from sidepot.web.core.live.models import Pulse
from sidepot.web.server.answering import answering
from tests.web.room import open_socket


class Served:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"

    def socket(self, path, **options):
        return open_socket(self.port, path, **options)


@contextmanager
def in_this_process():
    with socket.create_server(("127.0.0.1", 0)) as listener, answering(listener):
        yield Served(listener.getsockname()[1])


def skip_ahead(seconds):
    """Room time jumps, and every clock fires what is then due, here and now."""
    room_time.now()
    Pulse.objects.update(lost=F("lost") - seconds, beats=F("beats") + 1)
    room_time._last = Pulse(at=0)
    for clock in CLOCKS:
        for key in clock.due_by(room_time.now()):
            clock.fire(key)
