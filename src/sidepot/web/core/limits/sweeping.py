"""Clears out what has had its time, every hour while the room is open. Several servers may do so at once."""

import logging
import threading
import time
from typing import NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import MiddlewareNotUsed
from django.db import connections
from django.dispatch import Signal

from sidepot.web.core.limits import quotas
from sidepot.web.core.middleware import Handler

# An app with something of its own to clear out connects to this, from its `AppConfig`.
due = Signal()

_log = logging.getLogger(__name__)


def on_opening(respond: Handler) -> NoReturn:
    """Listed as middleware because Django builds that once in each process that serves, and in no other."""
    if settings.SWEEP_SECONDS:
        threading.Thread(target=_keep_sweeping, name="sweep", daemon=True).start()
    raise MiddlewareNotUsed


def sweep() -> None:
    SessionStore.clear_expired()
    quotas.forget_paid()
    due.send(None)


def _keep_sweeping() -> None:
    time.sleep(min(settings.SWEEP_SECONDS, 60))  # soon, for a room that is never open for long
    while settings.SWEEP_SECONDS:
        try:
            sweep()
        except Exception as error:  # the next sweep must still come
            _log.warning("could not clear out old rows: %s", error)
        connections.close_all()
        time.sleep(settings.SWEEP_SECONDS)
