"""The room's e-mail: plain text, and only where the host has set up SMTP."""

import logging
import threading
from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from sidepot.web.accounts.models import User

_log = logging.getLogger(__name__)


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def reset_link(user: User) -> str:
    parts = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return f"{settings.ROOM_URL}{reverse('new-password', args=parts)}"


def letter(user: User, subject: str, template: str, **facts: object) -> EmailMessage:
    body = render_to_string(template, {"user": user, "room": settings.ROOM_URL, **facts})
    return EmailMessage(subject, body, to=[user.email])


def post(letters: Iterable[EmailMessage]) -> None:
    """Send in the background: a slow mail server holds up no page, and its delay tells nobody who has an account."""
    threading.Thread(target=_send, args=[list(letters)], name="mail", daemon=True).start()


def _send(letters: list[EmailMessage]) -> None:
    for message in letters:
        try:
            message.send()
        except (OSError, ValueError) as error:
            _log.warning('could not send the e-mail "%s": %s', message.subject, error)
