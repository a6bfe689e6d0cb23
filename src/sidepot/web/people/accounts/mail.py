"""The room's e-mail: plain text, and only where the host has set up SMTP."""

import logging
import smtplib
import threading
import time
from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from sidepot.web.people.accounts.models import User

# Seconds before each further try. A server that greylists wants five minutes, and a reset link lasts two hours.
PAUSES: tuple[float, ...] = (10, 60, 300, 900, 1800)

_log = logging.getLogger(__name__)


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def reset_link(user: User) -> str:
    parts = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return f"{settings.ROOM_URL}{reverse('new-password', args=parts)}"


def letter(user: User, subject: str, template: str, **facts: object) -> EmailMessage:
    body = render_to_string(template, {"user": user, "room": settings.ROOM_URL, **facts})
    return EmailMessage(subject, body, to=[user.email])


def tell_former_address(user: User, former: str, *, by_host: bool = False) -> None:
    if is_set_up() and former and former.lower() != user.email.lower():
        notice = letter(user, "Your sidepot e-mail address was changed", "accounts/new_address.txt", by_host=by_host)
        notice.to = [former]
        post([notice])


def post(letters: Iterable[EmailMessage]) -> None:
    """Send in the background: a slow mail server holds up no page, and its delay tells nobody who has an account.

    Not as a job, which would put addresses and reset links into the database.
    """
    threading.Thread(target=_send, args=[list(letters)], name="mail", daemon=True).start()


def _send(letters: list[EmailMessage]) -> None:
    for pause in (*PAUSES, None):
        letters = [message for message in letters if not _settled(message, last=pause is None)]
        if not letters or pause is None:
            return
        time.sleep(pause)


def _settled(message: EmailMessage, *, last: bool) -> bool:
    """Whether it has gone, or never will."""
    try:
        # A connection that failed half open would be used again as it is, so each try has its own.
        get_connection().send_messages([message])
    except (OSError, ValueError) as error:
        again = not last and _is_passing(error)
        _log.warning('could not send the e-mail "%s"%s: %s', message.subject, " yet" if again else "", error)
        return not again
    return True


def _is_passing(error: Exception) -> bool:
    """SMTP's answers below 500 mean "later". So does a server that can't be reached."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < 500 for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code < 500
    # A certificate that is not trusted is a ValueError.
    return not isinstance(error, smtplib.SMTPNotSupportedError | ValueError)
