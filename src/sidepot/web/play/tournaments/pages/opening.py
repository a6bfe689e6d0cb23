"""Choosing a tournament, and coming to one by its link."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sidepot.errors import SidepotError
from sidepot.play.tournament.presets import PRESETS
from sidepot.play.tournament.prizes import usual_shares
from sidepot.play.tournament.state import TournamentState
from sidepot.web.core.limits import quotas
from sidepot.web.core.portraits import likeness
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends.forms import NameForm
from sidepot.web.play.friends.joining import behind_a_link, usual_name
from sidepot.web.play.tournaments import attendance, director
from sidepot.web.play.tournaments.attendance import Attendance
from sidepot.web.play.tournaments.pages import results
from sidepot.web.play.tournaments.pages.forms import CustomForm, HomeGameForm, PresetForm

_LISTED, _FACES = 20, 9
_ABOUT = {
    "turbo": "A few minutes. The winner takes all.",
    "sit-and-go": "One table, and the best place to start.",
    "45": "Five tables. You may be moved between them.",
    "180": "Twenty tables, and a long way to the final one.",
}


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    alone = "preset" in request.POST
    preset = PresetForm(posted if alone else None, auto_id="alone-%s")
    evening = HomeGameForm(None if alone else posted, initial=_own_name(request))
    form = preset if alone else evening
    if answer := _open(request, form):
        return answer
    context = {
        "preset": preset,
        "evening": evening,
        "presets": [(key, one, _ABOUT[key], len(usual_shares(one.entrants))) for key, one in PRESETS.items()],
    }
    if isinstance(user := request.user, User):
        context |= {"entered": attendance.unfinished(user)[:_LISTED], "record": results.record_of(user)}
    return render(request, "tournaments/home.html", context, status=422 if form.errors else 200)


@never_cache
def custom(request: HttpRequest) -> HttpResponse:
    form = CustomForm(request.POST if request.method == "POST" else None, initial=_own_name(request))
    return _open(request, form) or render(
        request, "tournaments/custom.html", {"form": form}, status=422 if form.errors else 200
    )


@never_cache
@behind_a_link
def join(request: HttpRequest, code: str) -> HttpResponse:
    row = attendance.invited_to(code)
    if isinstance(request.user, User):
        with suppress(Http404):
            if (found := attendance.look(request.user, row.id)).entrant:
                return to_seat(found)
    form = NameForm(request.POST if request.method == "POST" else None, initial=_own_name(request))
    if form.is_valid():
        try:
            name, watch = form.cleaned_data["name"], "watch" in request.POST
            return to_seat(director.join(admit(request), code, name, watch=watch, stays=True))
        except SidepotError as refusal:
            form.add_error(None, sentence(refusal))
    tournament = TournamentState.from_text(row.state)
    context = {
        "form": form,
        "tournament": tournament,
        "host": tournament.entrants[tournament.host].name,
        "faces": [(one.name, one.portrait or likeness(one.bot)) for one in tournament.entrants[:_FACES]],
    }
    return render(request, "tournaments/join.html", context, status=422 if form.errors else 200)


def to_seat(found: Attendance) -> HttpResponse:
    """Or with none, to the tournament's lobby."""
    return redirect("friends:table", found.table_id) if found.table_id else redirect("tournaments:lobby", found.id)


def _open(request: HttpRequest, form: PresetForm | HomeGameForm | CustomForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    order = form.order
    quotas.ENTRANTS.spend(request, 1 + len(order.bots))
    user = admit(request)
    try:
        terms = (order.structure, order.bots, order.open_seats, order.hosting)
        return to_seat(director.open_tournament(user, order.name, *terms, stays=True))
    except SidepotError as refusal:
        form.add_error(None, sentence(refusal))
        return None


def _own_name(request: HttpRequest) -> dict[str, str]:
    if isinstance(request.user, User) and (last := attendance.entrances_of(request.user).exclude(name="You").first()):
        return {"name": last.name}
    return usual_name(request)
