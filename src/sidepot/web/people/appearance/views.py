import re
from functools import cache
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache

from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.core.portraits import staged
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.appearance import art, felt
from sidepot.web.people.appearance.forms import AppearanceForm
from sidepot.web.people.appearance.looks import look_of
from sidepot.web.people.appearance.models import Appearance


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    form = AppearanceForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        Appearance.objects.update_or_create(user=admit(request), defaults=form.cleaned_data)
        if url_has_allowed_host_and_scheme(onward := request.GET.get("next", ""), None) and onward.startswith("/"):
            return redirect(onward)
        messages.success(request, "Your table’s look is saved.")
        return redirect("appearance")
    context = {kind: art.choices(kind).values() for kind in art.USUAL} | {
        "chosen": look_of(request.user).chosen() | getattr(form, "cleaned_data", {}),
        "errors": [error for errors in form.errors.values() for error in errors],
        "swatches": felt.SWATCHES,
        "preview": _preview(),
    }
    return render(request, "appearance/appearance.html", context, status=422 if form.errors else 200)


@cache_control(max_age=300)
def stylesheet(request: HttpRequest) -> HttpResponse:
    """Pages may have no inline style, so a look travels in this address."""
    colour = request.GET.get("felt", "")
    if not re.fullmatch(felt.PATTERN, colour):
        colour = felt.USUAL
    back = art.find("backs", request.GET.get("back", ""))
    tokens = f'--cloth: {colour}; --felt: {felt.under_white(colour)}; --card-back: url("{back.url}");'
    return HttpResponse(f":root {{ {tokens} }}\n", content_type="text/css")


@cache_control(max_age=300)
def picture(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    if kind not in art.USUAL or (found := art.choices(kind).get(key)) is None:
        raise Http404
    # A host may have taken the file from anywhere: opened on its own, it can run and load nothing.
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
    return HttpResponse(found.file.read_bytes(), content_type="image/svg+xml", headers=policy)


@cache
def _preview() -> dict[str, Any]:
    """A flop with a bet on it, so that every piece is on the table."""
    sitting = Sitting.start([Player(name) for name in ("You", "Tight", "Chump", "Aggressive")], seed=7)
    for action in (*[Action.call()] * 6, Action.raise_to(300)):
        assert sitting.actor is not None
        sitting = sitting.act(sitting.actor, action)
    return staged(sitting)
