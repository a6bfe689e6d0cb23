"""Reads the host's `SIDEPOT_...` variables. A value that makes no sense stops the start, in words."""

import ipaddress
import math
import os
import re
from difflib import get_close_matches
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url

from sidepot.errors import SidepotError, quoted
from sidepot.web import folder

_SWITCH = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}
_SCHEMES = {"sqlite": "sqlite", "mysql": "mysql", "mariadb": "mysql", "postgres": "postgres", "postgresql": "postgres"}
NAMES = (
    *("HOME", "DATABASE_URL", "SECRET_KEY", "GUESTS", "SIGN_UPS", "GUEST_DAYS", "LIMITS", "WARM_UP", "SOLVER_MEMORY"),
    *("SOLVER_SECONDS", "SOLVER_STORAGE", "URL", "ALLOWED_HOSTS", "TRUSTED_PROXY", "SECURE_COOKIES", "SMTP_URL"),
    "MAIL_FROM",
)


def refuse_misspelt() -> None:
    """Only near misses: a container's host sets variables of its own that begin with a service's name."""
    for variable in os.environ:
        prefix, _, name = variable.upper().partition("_")
        near = get_close_matches(name, NAMES, 1, 0.85) if prefix == "SIDEPOT" else []
        if near and variable != (meant := f"SIDEPOT_{near[0]}"):
            raise SidepotError(f"there is no setting {variable}: did you mean {meant}?")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in _SWITCH:
        raise SidepotError(f"{name} must be on or off, not {quoted(word)}")
    return _SWITCH.get(word, default)


def whole_number(name: str, default: int) -> int:
    word = text(name, str(default))
    if not (word.isascii() and word.isdecimal() and len(word) < 10 and int(word)):
        raise SidepotError(f"{name} must be a whole number above zero, not {quoted(word)}")
    return int(word)


def scale(name: str) -> float:
    """What to multiply by: 1 unless set, and infinite for "off"."""
    word = text(name, "1").lower()
    try:
        number = math.inf if word == "off" else 1.0 if word == "on" else float(word)
    except ValueError:
        number = 0
    if not number > 0:
        raise SidepotError(f"{name} must be off, or a number above zero to multiply by, not {quoted(word)}")
    return number


def room_url() -> str:
    """The address that players type, without its last slash, or "" if the host has named none."""
    example = "https://poker.example.org"
    url = _url("SIDEPOT_URL", ("http", "https"), example)
    if url and (url.path.strip("/") or url.query or url.username):
        raise SidepotError(f"SIDEPOT_URL must be a whole site with no path, such as {example}")
    return f"{url.scheme}://{url.netloc.lower()}" if url else ""


def host_names() -> list[str]:
    names = text("SIDEPOT_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
    for name in names:
        if not re.fullmatch(r"\*|[\w.-]+|\[[0-9a-fA-F:.]+]", name):
            raise SidepotError(
                "SIDEPOT_ALLOWED_HOSTS must be names with no http:// or port, such as poker.example.org, .example.org "
                f"or [::1], not {quoted(name)}"
            )
    return names


def mail_sender() -> str:
    sender = text("SIDEPOT_MAIL_FROM", f"sidepot@{urlsplit(room_url()).hostname or 'localhost'}")
    if "@" not in sender or not sender.isprintable():
        raise SidepotError(f"SIDEPOT_MAIL_FROM must be an e-mail address, not {quoted(sender)}")
    return sender


def trusted_proxy() -> str:
    """The one address whose X-Forwarded-For and X-Forwarded-Proto are believed, or ""."""
    proxy = text("SIDEPOT_TRUSTED_PROXY", "127.0.0.1" if room_url().startswith("https:") else "")
    if proxy and proxy != "*" and not is_address(proxy):
        raise SidepotError(f"SIDEPOT_TRUSTED_PROXY must be an IP address, not {quoted(proxy)}")
    return proxy


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def smtp() -> dict[str, Any]:
    """The mail server, with an empty host where there is none."""
    url = _url("SIDEPOT_SMTP_URL", ("smtp", "smtps"), "smtp://user:password@mail.example.org:587")
    url = url or urlsplit("")
    ssl, local = url.scheme == "smtps", url.hostname in ("localhost", "127.0.0.1", "::1")
    return {
        "host": url.hostname or "",
        "port": url.port or (465 if ssl else 25 if local else 587),
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "ssl": ssl,
        "starttls": not ssl and not local,
    }


def database() -> dict[str, Any]:
    chosen: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder.database_file()}
    if url := text("SIDEPOT_DATABASE_URL"):
        chosen = _parse_database(url)
    options: dict[str, Any] = {"connect_timeout": 10}
    if chosen["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes a second writer wait its turn; by default it would fail on upgrading its lock.
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    elif chosen["ENGINE"].endswith("mysql"):
        import pymysql

        pymysql.install_as_MySQLdb()
        options |= {"charset": "utf8mb4", "sql_mode": "TRADITIONAL"}
    return chosen | {"OPTIONS": options | chosen.get("OPTIONS", {}), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _parse_database(url: str) -> dict[str, Any]:
    # Never repeats the URL, which holds a password.
    refusal = SidepotError(
        "SIDEPOT_DATABASE_URL must look like postgresql://user:password@host/name, mysql://user:password@host/name "
        "or sqlite:////path/to/file; percent-encode any of @ : / # ? in the password"
    )
    scheme, _, rest = url.partition("://")
    try:
        chosen = dict(dj_database_url.parse(f"{_SCHEMES[scheme.lower()]}://{rest}"))
    except (KeyError, ValueError):
        raise refusal from None
    if chosen["NAME"] in ("", ":memory:"):
        raise refusal
    return chosen


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise SidepotError(f"{name} must look like {example}")
