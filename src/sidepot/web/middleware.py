from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port, validate_host

from sidepot.web.environment import is_address
from sidepot.web.imports import limits

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
_LARGEST_REQUEST = 2**20
_UPLOADS = ("/imports", "/api/imports", "/solver/upload", "/api/solves/upload")


def content_security_policy(respond: Handler) -> Handler:
    """Have browsers refuse inline scripts and styles, and anything from another host."""

    def with_policy(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return with_policy


def small_requests(respond: Handler) -> Handler:
    """The server lets in a body as large as an import, which no other route has a use for."""

    def checked(request: HttpRequest) -> HttpResponse:
        most = limits.LARGEST_REQUEST if request.path_info in _UPLOADS else _LARGEST_REQUEST
        if (length := request.headers.get("Content-Length", "")).isdecimal() and int(length) > most:
            return HttpResponse(f"the request is over {most // 2**20} MB\n", content_type="text/plain", status=413)
        return respond(request)

    return checked


def known_hosts(respond: Handler) -> Handler:
    """Where `any-ip` is allowed, still refuse strange names: those are how other sites get in (DNS rebinding)."""

    def checked(request: HttpRequest) -> HttpResponse:
        names: list[str] = settings.HOST_NAMES
        if "any-ip" in names:
            name, _ = split_domain_port(request.get_host())
            if not is_address(name) and not validate_host(name, names):
                raise DisallowedHost(name)
        return respond(request)

    return checked


def json_refusals(respond: Handler) -> Handler:
    """Give the API's callers JSON even where Django itself refuses."""

    def in_json(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        status = response.status_code
        if status < 400 or not request.path.startswith("/api/") or "json" in response.get("Content-Type", ""):
            return response
        if status == 405:
            allowed = response["Allow"]
            detail = f"this route takes {allowed}, not {request.method}"
            return JsonResponse({"detail": detail}, status=status, headers={"Allow": allowed})
        return JsonResponse({"detail": response.reason_phrase.lower()}, status=status)

    return in_json
