"""A table's link: its code, and an address at which friends can open it."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil
import segno
from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import reverse

from sidepot.web.core.environment import LOOPBACK, is_address
from sidepot.web.core.limits import quotas
from sidepot.web.play.friends.models import SharedTable

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 10
_HOME_NETWORKS = ("192.168.", "10.")  # before those that containers and VPNs tend to have


class NoInviteError(Http404):
    def __init__(self) -> None:
        super().__init__("no table has this link: it may be mistyped, or the host has withdrawn it")


@dataclass(frozen=True)
class Invitation:
    link: str
    on_network: str | None = None  # where only this machine can open `link`: what phones would, once the room is open
    local_only: bool = False

    @property
    def qr_code(self) -> str:
        """As SVG."""
        code = segno.make(self.on_network or self.link, micro=False)
        return code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", title="QR code of the link")


def new_code(length: int = _LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def as_stored(code: str) -> str:
    """What could be no code is refused before it reaches the database."""
    if not re.fullmatch(f"[{_LETTERS}]{{{_LENGTH},16}}", code := code.strip().lower()):
        raise NoInviteError
    return code


def table_for(code: str) -> SharedTable:
    if (row := SharedTable.objects.filter(invite=as_stored(code)).first()) is None:
        raise NoInviteError
    return row


@contextmanager
def guessing(request: HttpRequest) -> Iterator[None]:
    """Around any use of a code from outside. Past the quota of wrong ones, a right one is refused too."""
    quotas.WRONG_CODES.require(request)
    try:
        yield
    except NoInviteError:
        quotas.WRONG_CODES.charge(request, 1)
        raise


def invitation(request: HttpRequest, code: str) -> Invitation:
    path = reverse("friends:join", args=[code])
    if settings.PUBLIC_URL:
        return Invitation(settings.PUBLIC_URL + path)
    here = urlsplit(request.build_absolute_uri(path))
    if not _is_loopback(here.hostname or ""):
        return Invitation(here.geturl())
    served = urlsplit(settings.ROOM_URL)
    address = network_address()
    on_network = f"http://{address}:{here.port or 80}{path}" if address else None
    if _is_loopback(served.hostname or ""):
        return Invitation(here.geturl(), on_network, local_only=True)
    # A phone may not find the machine by its name, as it does by its address.
    by_address = on_network and "any-ip" in settings.HOST_NAMES and not is_address(served.hostname or "")
    return Invitation(on_network if on_network and by_address else settings.ROOM_URL + path)


def network_address() -> str | None:
    """This machine's likeliest address on the network that the phones are on."""
    up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [one for name, addresses in psutil.net_if_addrs().items() if name in up for one in addresses]
    addresses = [ipaddress.ip_address(one.address) for one in found if one.family == socket.AF_INET]
    usable = [str(address) for address in addresses if not address.is_loopback and not address.is_link_local]
    return max(usable, key=lambda address: [address.startswith(start) for start in _HOME_NETWORKS], default=None)


def _is_loopback(host: str) -> bool:
    return host in LOOPBACK or (is_address(host) and ipaddress.ip_address(host).is_loopback)
