"""Who a request is from, as far as that can be told without the database."""

import ipaddress
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest


def address(request: HttpRequest) -> str:
    return network(str(request.META.get("REMOTE_ADDR", ""))[:64])


def person(request: HttpRequest) -> str:
    """A program's token or a browser's session. A stranger has neither."""
    token = str(request.META.get("HTTP_AUTHORIZATION", "")).rpartition(" ")[2]
    return (token or request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))[:100]


@lru_cache(1024)
def network(text: str) -> str:
    """With IPv6 one household has a whole /64, so that counts as one address."""
    try:
        found = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(found.ipv4_mapped or (found if found.is_loopback else ipaddress.IPv6Address(int(found) >> 64 << 64)))
