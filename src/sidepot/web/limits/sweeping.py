"""Clears out what has had its time, every hour while the room is open. Several servers may do so at once."""

import logging
import threading
import time
from typing import NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import MiddlewareNotUsed
from django.db import connections
from django.db.models import Model, QuerySet
from django.utils import timezone

from sidepot.web.accounts import belongings, throttle
from sidepot.web.accounts.models import User
from sidepot.web.limits import quotas
from sidepot.web.middleware import Handler
from sidepot.web.notepad.models import Entry
from sidepot.web.solver.models import Piece
from sidepot.web.table.models import Hand, Table

_BATCH = 200
_log = logging.getLogger(__name__)


def on_opening(respond: Handler) -> NoReturn:
    """Listed as middleware because Django builds that once in each process that serves, and in no other."""
    if settings.SWEEP_SECONDS:
        threading.Thread(target=_keep_sweeping, name="sweep", daemon=True).start()
    raise MiddlewareNotUsed


def sweep() -> None:
    expired = User.objects.filter(is_guest=True, kept_until__lt=timezone.localdate())
    # Shut out first, so that nobody comes back to half of their hands.
    expired.filter(is_active=True).update(is_active=False)
    while guest := expired.filter(is_active=False).first():
        _erase(guest)
    SessionStore.clear_expired()
    throttle.forget_old()
    quotas.forget_paid()


def _erase(guest: User) -> None:
    """What can be plentiful goes a little at a time, so that no table waits long for the database."""
    alone = Table.objects.filter(chairs__user=guest).exclude(chairs__user__in=User.objects.exclude(pk=guest.pk))
    _delete(Entry.objects.filter(user=guest), _BATCH)
    _delete(Hand.objects.filter(table__in=alone), _BATCH)
    _delete(alone, _BATCH)
    _delete(Piece.objects.filter(solve__user=guest), 10)
    belongings.erase(guest)


def _delete(rows: QuerySet[Model], batch: int) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:batch]):
        started = time.monotonic()
        rows.model._default_manager.filter(pk__in=keys).delete()
        time.sleep(time.monotonic() - started)  # SQLite's waiting writers only poll for a gap


def _keep_sweeping() -> None:
    time.sleep(min(settings.SWEEP_SECONDS, 60))  # soon, for a room that is never open for long
    while settings.SWEEP_SECONDS:
        try:
            sweep()
        except Exception as error:  # the next sweep must still come
            _log.warning("could not clear out old guests: %s", error)
        connections.close_all()
        time.sleep(settings.SWEEP_SECONDS)
