"""Says why a form failed Django's CSRF check. Mostly its page is older than a sign-in, which changes the token."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from sidepot.web.core.refusals import sentence, wants_json
from sidepot.web.people.accounts.access import has_account

_ELSEWHERE = "that form came from another address than the room's own, so nothing was changed"
_NO_COOKIE = "your browser sent no cookie, and sidepot needs cookies to know which games are yours"
_STALE = "you have signed in, or begun as a guest, in another tab since that page was opened: open it again"


def explain(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin", "Referer")):
        why = _ELSEWHERE
    elif settings.CSRF_COOKIE_NAME not in request.COOKIES:
        why = _NO_COOKIE
    elif not reason.endswith("incorrect."):
        why = "that form did not arrive whole, so nothing was changed"
    elif _is_a_second_way_in(request):
        messages.info(request, f"You have already signed in as {request.user}, in another tab.")
        return redirect("home")
    else:
        why = _STALE
    if wants_json(request.path, request.headers.get("Accept", "")):
        return JsonResponse({"detail": why}, status=403)
    page = request.headers.get("Referer", "")
    again = page if url_has_allowed_host_and_scheme(page, request.get_host()) else ""
    return render(request, "403_csrf.html", {"why": sentence(why), "again": again}, status=403)


def _is_a_second_way_in(request: HttpRequest) -> bool:
    return has_account(request) and request.path in (reverse("sign-in"), reverse("register"))
