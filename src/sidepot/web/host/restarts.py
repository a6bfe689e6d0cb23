"""Notices an unclean stop, and tells the players that the room is back."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from filelock import FileLock, Timeout

from sidepot.web import folder
from sidepot.web.accounts import mail
from sidepot.web.accounts.models import User
from sidepot.web.host.models import Restart
from sidepot.web.middleware import Handler

_log = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    """Keep a mark in the data folder until a clean stop.

    The system drops the lock beside it when the process dies, which tells a dead server's mark from a live one's.
    """
    mark = folder.data_folder() / f"{secrets.token_hex(8)}.running"
    lock = mark.with_suffix(".lock")
    with FileLock(lock, mode=0o600):
        mark.touch(mode=0o600)
        yield
        mark.unlink(missing_ok=True)
    lock.unlink(missing_ok=True)


def recover() -> None:
    """If a server died here, tell its players."""
    dead = []
    for mark in folder.data_folder().glob("*.running"):
        with suppress(Timeout), FileLock(mark.with_suffix(".lock"), timeout=0, mode=0o600):
            dead.append(mark)
    if not dead:
        return
    with transaction.atomic():
        Restart.objects.create()
        User.objects.filter(chairs__table__game_over=False).update(owed_restart_notice=True)
    for mark in dead:
        mark.unlink(missing_ok=True)
        mark.with_suffix(".lock").unlink(missing_ok=True)
    _log.warning("the last stop was not clean; every game goes on from its last action")
    if mail.is_set_up():
        waiting = User.objects.filter(mail_after_restart=True, is_active=True).exclude(email_fingerprint="")
        mail.post(mail.letter(user, "The poker room is back", "host/back.txt") for user in waiting)


def notice(respond: Handler) -> Handler:
    """Put the notice atop the first page that a player opens, or have a table that was left open show it."""

    def with_notice(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code != 200 or response.streaming:
            return response
        if request.path.startswith("/api/tables/"):
            if _take_notice(request):
                response["Sidepot-Restarted"] = "1"
        elif request.method == "GET" and response.get("Content-Type", "").startswith("text/html"):
            page = response.content
            if (body := re.search(rb"<body[^>]*>", page)) and _take_notice(request):
                response.content = page[: body.end()] + render_to_string("host/back.html").encode() + page[body.end() :]
        return response

    return with_notice


def _take_notice(request: HttpRequest) -> bool:
    """Whether this browser's player is owed the notice. They are owed it once."""
    if not isinstance(request.user, User) or not request.user.owed_restart_notice:
        return False
    User.objects.filter(pk=request.user.pk).update(owed_restart_notice=False)
    return True
