"""The host's `SIDEPOT_...` variables. A value that makes no sense stops the start, in words."""

import ipaddress
import math
import os
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote

from pydantic import (
    AnyUrl,
    Field,
    HttpUrl,
    IPvAnyAddress,
    UrlConstraints,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from sidepot.errors import SidepotError, quoted

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
SERVED_AT = "_SIDEPOT_SERVED_AT"  # how `serve` tells its other processes the room's address

_WHOLE = "be a whole number above zero"
_SWITCH = "be on or off"
_Switch = Annotated[bool, Field(description=_SWITCH)]
_Whole = Annotated[int, Field(gt=0, lt=10**9, description=_WHOLE)]
_HostName = Annotated[str, Field(pattern=r"^(\*|[\w.-]+|\[[0-9a-fA-F:.]+\])$")]
_SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps", "smtp+tls"], host_required=True)]


class MailServer(NamedTuple):
    host: str = ""  # empty where there is none
    port: int = 25
    user: str = ""
    password: str = ""
    ssl: bool = False
    starttls: bool = False


class Environment(BaseSettings):
    """A description ends the sentence "It must...". A value with `repr=False` may hold a secret, and is never shown."""

    model_config = SettingsConfigDict(env_prefix="SIDEPOT_", enable_decoding=False, frozen=True)

    home: Path | None = None
    database_url: str = Field(default="", repr=False)  # `database.py` checks it
    secret_key: str | None = Field(
        default=None, min_length=32, repr=False, description="be at least 32 random characters"
    )

    guests: _Switch = True
    sign_ups: _Switch = True
    guest_days: _Whole | None = Field(default=None, description=_WHOLE)
    limits: float = Field(default=1, gt=0, description="be off, or a number above zero to multiply by")
    warm_up: _Switch = True
    solver_memory: _Whole = 1000
    solver_seconds: _Whole = 600
    solver_storage: _Whole = 4000

    url: HttpUrl | None = Field(
        default=None, repr=False, description="be a whole site with no path, such as https://poker.example.org"
    )
    allowed_hosts: tuple[_HostName, ...] = Field(
        default=(), description="be names with no http:// or port, such as poker.example.org, .example.org or [::1]"
    )
    trusted_proxy: IPvAnyAddress | Literal["*"] | None = Field(default=None, description="be an IP address")
    secure_cookies: bool | None = Field(default=None, description=_SWITCH)

    smtp_url: _SmtpUrl | None = Field(
        default=None,
        repr=False,
        description="look like smtp://user:password@mail.example.org:587; percent-encode any / # ? in the password",
    )
    mail_from: str | None = Field(default=None, pattern=r"^\PC+@\PC+$", description="be an e-mail address")

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, given: dict[str, str]) -> dict[str, str]:
        return {name: value.strip() for name, value in given.items() if value.strip()}

    @field_validator("limits", mode="before")
    @classmethod
    def _scale(cls, given: object) -> object:
        return {"off": math.inf, "on": 1}.get(str(given).lower(), given)

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    @field_validator("url", "smtp_url")
    @classmethod
    def _has_a_port(cls, url: AnyUrl | None) -> AnyUrl | None:
        if url and url.port == 0:
            raise ValueError("nothing listens on port 0")
        return url

    @field_validator("url")
    @classmethod
    def _is_a_whole_site(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and ((url.path or "").strip("/") or url.query or url.fragment or url.username):
            raise ValueError("it has more than a host and a port")
        return url

    @property
    def room_url(self) -> str:
        """The address that players type, without its last slash, or "" if the host has named none."""
        return str(self.url or "").rstrip("/")

    @property
    def https(self) -> bool:
        return self.room_url.startswith("https:")

    @property
    def proxy(self) -> str:
        """The one address whose X-Forwarded-For and X-Forwarded-Proto are believed, or ""."""
        return str(self.trusted_proxy or ("127.0.0.1" if self.https else ""))

    @property
    def sender(self) -> str:
        return self.mail_from or f"sidepot@{self.url.host if self.url else 'localhost'}"

    @property
    def smtp(self) -> MailServer:
        if (url := self.smtp_url) is None:
            return MailServer()
        host = (url.host or "").lower()
        ssl, plain = url.scheme == "smtps", url.scheme == "smtp" and host in LOOPBACK
        return MailServer(
            host=unquote(host).strip("[]"),
            port=url.port or (465 if ssl else 25 if plain else 587),
            user=unquote(url.username or ""),
            password=unquote(url.password or ""),
            ssl=ssl,
            starttls=not ssl and not plain,
        )


NAMES = tuple(name.upper() for name in Environment.model_fields)


def read() -> Environment:
    return _read(tuple(os.environ.get(f"SIDEPOT_{name}") for name in NAMES))


@lru_cache(1)
def _read(values: tuple[str | None, ...]) -> Environment:
    """Every page asks for the data folder, so the variables are parsed again only when their `values` change."""
    try:
        return Environment()
    except ValidationError as error:
        fault = error.errors()[0]
    name = str(fault["loc"][0])
    field = Environment.model_fields[name]
    given = f", not {quoted(fault['input'])}" if field.repr else ""
    raise SidepotError(f"SIDEPOT_{name.upper()} must {field.description}{given}")


def refuse_misspelt() -> None:
    """Only near misses: a container's host sets variables of its own that begin with a service's name."""
    for variable in os.environ:
        prefix, _, name = variable.upper().partition("_")
        near = get_close_matches(name, NAMES, 1, 0.85) if prefix == "SIDEPOT" else []
        if near and variable != (meant := f"SIDEPOT_{near[0]}"):
            raise SidepotError(f"there is no setting {variable}: did you mean {meant}?")


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
