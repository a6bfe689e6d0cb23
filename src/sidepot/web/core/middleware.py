import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port, validate_host

from sidepot.web.core.environment import is_address

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def content_security_policy(respond: Handler) -> Handler:
    """Have browsers refuse inline scripts and styles, and anything from another host."""

    def with_policy(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return with_policy


def mend_content_type(environ: dict[str, Any] | None = None, **_: object) -> None:
    """As a request starts. Before any middleware, Django would try whatever codec the sender names: ours is UTF-8."""
    if environ and ";" in (kind := environ.get("CONTENT_TYPE", "")):
        boundary = re.search(r';\s*boundary=("[^"]*"|[^;"]*)', kind, re.IGNORECASE)
        environ["CONTENT_TYPE"] = kind.partition(";")[0] + (boundary[0] if boundary else "")


def is_known_host(host: str) -> bool:
    """`host` is as the header has it."""
    name, _ = split_domain_port(host)
    names: list[str] = settings.HOST_NAMES
    return bool(name) and (validate_host(name, names) or ("any-ip" in names and is_address(name)))


def known_hosts(respond: Handler) -> Handler:
    """Where `any-ip` is allowed, still refuse strange names: those are how other sites get in (DNS rebinding)."""

    def checked(request: HttpRequest) -> HttpResponse:
        if "any-ip" in settings.HOST_NAMES and not is_known_host(host := request.get_host()):
            raise DisallowedHost(host)
        return respond(request)

    return checked


def api_manners(respond: Handler) -> Handler:
    """No answer of the API is cached, and its callers get JSON even where Django itself refuses."""

    def mannered(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if not request.path.startswith("/api/"):
            return response
        if (status := response.status_code) == 405:
            allowed = response["Allow"]
            detail = f"this route takes {allowed}, not {request.method}"
            response = JsonResponse({"detail": detail}, status=status, headers={"Allow": allowed})
        elif status >= 400 and "json" not in response.get("Content-Type", ""):
            response = JsonResponse({"detail": response.reason_phrase.lower()}, status=status)
        response["Cache-Control"] = "no-store"
        return response

    return mannered
