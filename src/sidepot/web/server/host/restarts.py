"""Notices an unclean stop, and tells the players that the room is back."""

import logging
import re
from contextlib import suppress

from django.conf import settings
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from sidepot.web.core.faults import own_words
from sidepot.web.core.middleware import Handler
from sidepot.web.people.accounts import mail
from sidepot.web.people.accounts.models import User
from sidepot.web.server.host import crash_marker
from sidepot.web.server.host.models import Restart

_log = logging.getLogger(__name__)


def recover() -> None:
    """If a server died here, tell its players."""
    if not (dead := crash_marker.dead()):
        return
    try:
        with transaction.atomic():
            Restart.objects.create()
            User.objects.filter(chairs__table__game_over=False).update(owed_restart_notice=True)
    except Error as error:  # a full disk may be what stopped it, and is no reason to stay shut
        _log.warning("the last stop was not clean, and the players can't be told: %s", own_words(error))
        return
    for mark in dead:
        crash_marker.remove(mark)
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
    if settings.SESSION_COOKIE_NAME not in request.COOKIES:  # a program, as a rule
        return False
    if not isinstance(request.user, User) or not request.user.owed_restart_notice:
        return False
    with suppress(Error):  # the move is stored by now, and must be answered
        User.objects.filter(pk=request.user.pk).update(owed_restart_notice=False)
    return True
