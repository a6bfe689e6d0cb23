"""Mail, through a real SMTP server on loopback."""

import socket
import ssl
import threading
from contextlib import ExitStack
from email import message_from_bytes

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from sidepot.web.core import environment
from sidepot.web.people.accounts import mail

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class Clerk:
    """Gives the `refusals`, each a command and its answer, and then takes every letter."""

    def __init__(self, refusals):
        self.refusals, self.letters, self.logins = list(refusals), [], 0

    def refusal(self, command):
        return self.refusals.pop(0)[1] if self.refusals and self.refusals[0][0] == command else None

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins += 1
        return AuthResult(success=(given.login, given.password) == (b"room@club", b"p@ss/word"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusal("RCPT") or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self.refusal("DATA"):
            return refusal
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        text = message_from_bytes(envelope.content).get_payload(decode=True).decode().strip()
        self.letters.append((envelope.rcpt_tos, text, encrypted, bool(session.authenticated)))
        return "250 OK"


@pytest.fixture
def post_office(settings, monkeypatch, tmp_path):
    """Call it to start a server, and to point the room at it as SIDEPOT_SMTP_URL does."""

    def start(scheme="smtp", login="", refusals=(), trusted=True):
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        clerk = Clerk(refusals)
        tls = {"smtps": {"ssl_context": context}, "smtp+tls": {"tls_context": context}}.get(scheme, {})
        server = Controller(clerk, "127.0.0.1", port, authenticator=clerk.authenticate, auth_require_tls=False, **tls)
        server.start()
        running.callback(server.stop)

        monkeypatch.setenv("SIDEPOT_SMTP_URL", f"{scheme}://{login}127.0.0.1:{port}")
        names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_SSL", "USE_TLS")
        for name, value in zip(names, environment.read().smtp, strict=True):
            setattr(settings, f"EMAIL_{name}", value)
        return clerk

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    monkeypatch.setattr(mail, "PAUSES", (0, 0))
    with ExitStack() as running:
        yield start


def send(*addresses):
    mail.post(EmailMessage("Hello", "Grüße", to=[address]) for address in addresses or ["ada@example.org"])
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()


@pytest.mark.parametrize("login", ["", "room%40club:p%40ss%2Fword@"])
@pytest.mark.parametrize(("scheme", "encrypted"), [("smtp", False), ("smtp+tls", True), ("smtps", True)])
def test_a_letter_arrives_whole(post_office, scheme, encrypted, login):
    clerk = post_office(scheme, login)
    send()

    assert clerk.letters == [(["ada@example.org"], "Grüße", encrypted, bool(login))]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_an_untrusted_server_gets_neither_the_password_nor_the_letter(post_office, scheme):
    clerk = post_office(scheme, "room%40club:p%40ss%2Fword@", trusted=False)
    send()

    assert (clerk.logins, clerk.letters) == (0, [])


def test_a_wrong_password_is_logged_once_and_not_shown(post_office, monkeypatch):
    clerk, lines = post_office("smtp+tls", "room%40club:hunter2@"), []
    monkeypatch.setattr(mail._log, "warning", lambda text, *parts: lines.append(text % parts))
    send()

    [line] = lines
    assert (clerk.letters, "535" in line, "hunter2" in line) == ([], True, False)


def test_a_temporary_failure_is_tried_again_and_holds_up_no_other_letter(post_office):
    clerk = post_office(refusals=[("RCPT", "450 greylisted"), ("DATA", "451 later"), ("RCPT", "450 greylisted")])
    send("ada@example.org", "grace@example.org")

    assert [to for to, *_ in clerk.letters] == [["grace@example.org"], ["ada@example.org"]]


@pytest.mark.parametrize(("answer", "tries"), [("550 no such person", 1), ("450 later", 3)])
def test_the_tries_end(post_office, answer, tries):
    clerk = post_office(refusals=[("RCPT", answer)] * 5)
    send()

    assert (len(clerk.refusals), clerk.letters) == (5 - tries, [])
