"""Who may open which page."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from sidepot.web.accounts.models import User

_Rest = ParamSpec("_Rest")


class SignInNeededError(Exception):
    """Raised anywhere under a view, it sends the visitor to sign in."""


def registered(
    view: Callable[Concatenate[HttpRequest, _Rest], HttpResponse],
) -> Callable[Concatenate[HttpRequest, _Rest], HttpResponse]:
    """Keep a view for people with an account. Others are asked to sign in or register, and then come back."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> HttpResponse:
        if isinstance(request.user, User) and not request.user.is_guest:
            return view(request, *args, **kwargs)
        return _to_sign_in(request)

    return guarded


def member(request: HttpRequest) -> User:
    """The signed-in user, guest or not."""
    if not isinstance(request.user, User):
        raise SignInNeededError
    return request.user


def house_rules(request: HttpRequest) -> dict[str, object]:
    return {"guests_allowed": settings.GUESTS, "sign_ups_allowed": settings.SIGN_UPS, "guest_days": settings.GUEST_DAYS}


class Door(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., object], *arguments: object) -> None:
        # Once guests are off, an earlier guest is a stranger, except where they can still take their games with them.
        if settings.GUESTS or view.__module__.startswith("sidepot.web.accounts."):
            return
        if isinstance(request.user, User) and request.user.is_guest:
            request.user = AnonymousUser()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404) and _may_be_signed_out_owner(request):
            return render(request, "accounts/sign_in_first.html", status=404)
        return _to_sign_in(request) if isinstance(error, SignInNeededError) else None


def _may_be_signed_out_owner(request: HttpRequest) -> bool:
    # Whether the game exists is not asked, so the answer gives nothing away.
    owned = request.method == "GET" and request.path.startswith(("/tables/", "/saves/"))
    return owned and (not isinstance(request.user, User) or request.user.is_guest)


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    url = reverse("sign-in")
    if request.headers.get("HX-Request"):
        return HttpResponseClientRedirect(url)
    # Coming back is a GET, which the target of a form may not take.
    return HttpResponseRedirect(
        f"{url}?{urlencode({'next': request.get_full_path()})}" if request.method == "GET" else url
    )
