"""How a `SidepotError` reaches whoever caused it: as a page, or as `{"detail": "a sentence"}`."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import capfirst

from sidepot.errors import SidepotError


class TooLargeError(SidepotError):
    status = 413


class TooMuchError(SidepotError):
    status = 429

    def __init__(self, why: str, seconds: int = 1) -> None:
        wait = "a moment" if seconds < 10 else "a minute" if seconds <= 60 else f"{-(-seconds // 60)} minutes"
        super().__init__(f"{why}: try again in {wait}")
        self.seconds = seconds


def status_of(error: SidepotError) -> int:
    return int(getattr(error, "status", 422))


def sentence(error: SidepotError | str) -> str:
    return capfirst(str(error)).rstrip(".") + "."


def wants_json(path: str, accept: str) -> bool:
    """A page's script accepts anything, and a browser that opens an address asks for HTML."""
    return path.startswith("/api/") or accept in ("*/*", "application/json")


def _as_json(error: SidepotError) -> HttpResponse:
    return JsonResponse({"detail": str(error)}, status=status_of(error), headers=_headers(error))


def answers_in_json(view: Callable[[HttpRequest], dict[str, object]]) -> Callable[[HttpRequest], HttpResponse]:
    """For a route that only a page's script calls."""

    @wraps(view)
    def answered(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(view(request))
        except SidepotError as error:
            return _as_json(error)

    return answered


def refuse(request: HttpRequest, error: SidepotError) -> HttpResponse:
    if wants_json(request.path, request.headers.get("Accept", "")):
        return _as_json(error)
    response = render(request, "refused.html", {"why": sentence(error)}, status=status_of(error))
    for name, value in _headers(error).items():
        response[name] = value
    return response


class Explained(MiddlewareMixin):
    """For a refusal that its view has no better place for."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refuse(request, error) if isinstance(error, SidepotError) else None


def _headers(error: SidepotError) -> dict[str, str]:
    retry = {"Retry-After": str(error.seconds)} if isinstance(error, TooMuchError) else {}
    return {"Cache-Control": "no-store"} | retry
