"""Who may open which page."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from sidepot.web.core.refusals import sentence, wants_json
from sidepot.web.people.accounts.models import User

_Rest = ParamSpec("_Rest")
_THINGS = {"table_id": "game", "save_id": "save", "entry_id": "hand", "upload_id": "import"}


class SignInNeededError(Exception):
    """Raised anywhere under a view, it sends the visitor to sign in."""


def registered(
    view: Callable[Concatenate[HttpRequest, _Rest], HttpResponse],
) -> Callable[Concatenate[HttpRequest, _Rest], HttpResponse]:
    """Keep a view for people with an account. Others are asked to sign in or register, and then come back."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> HttpResponse:
        if has_account(request):
            return view(request, *args, **kwargs)
        return _to_sign_in(request)

    return guarded


def member(request: HttpRequest) -> User:
    """The signed-in user, guest or not."""
    if not isinstance(request.user, User):
        raise SignInNeededError
    return request.user


def owner(request: HttpRequest) -> User:
    """The same, on the page of something that is theirs. To a stranger there is no such thing."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def require_admitted(request: HttpRequest) -> None:
    """For a page that names players. A room without guests shows those to its members alone."""
    if not settings.GUESTS:
        member(request)


def house_rules(request: HttpRequest) -> dict[str, object]:
    return {"guests_allowed": settings.GUESTS, "sign_ups_allowed": settings.SIGN_UPS, "guest_days": settings.GUEST_DAYS}


class Door(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., object], *arguments: object) -> None:
        # Once guests are off, an earlier guest is a stranger, except where they can still take their games with them.
        if settings.GUESTS or view.__module__.startswith("sidepot.web.people.accounts."):
            return
        if isinstance(request.user, User) and request.user.is_guest:
            request.user = AnonymousUser()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404) and (thing := _thing_named(request)):
            return _missing(request, thing)
        return _to_sign_in(request) if isinstance(error, SignInNeededError) else None


def _thing_named(request: HttpRequest) -> str | None:
    """What the address asks for, if that is one thing that a player can delete."""
    names = list(request.resolver_match.kwargs) if request.resolver_match else []
    return _THINGS.get(names[0]) if len(names) == 1 else None


def _missing(request: HttpRequest, thing: str) -> HttpResponse:
    """Whether it exists is not asked, so the answer gives nothing away."""
    known = isinstance(request.user, User)
    deleted = f"this {thing} has been deleted, perhaps in another tab, unless it is another player's"
    why = sentence(deleted if known else "this browser is not signed in")
    if wants_json(request.path, request.headers.get("Accept", "")):
        return JsonResponse({"detail": why}, status=404)
    if known:
        return render(request, "accounts/gone.html", {"thing": thing, "why": why}, status=404)
    back = request.get_full_path() if request.method == "GET" else ""
    return render(request, "accounts/sign_in_first.html", {"thing": thing, "back": back}, status=404)


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    url = reverse("sign-in")
    if request.headers.get("HX-Request"):
        return HttpResponseClientRedirect(url)
    # Coming back is a GET, which the target of a form may not take.
    return HttpResponseRedirect(
        f"{url}?{urlencode({'next': request.get_full_path()})}" if request.method == "GET" else url
    )
