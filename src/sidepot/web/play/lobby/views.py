from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot import __version__
from sidepot.bots import BOTS, DEFAULT_LINEUP, usual_lineup
from sidepot.errors import SidepotError
from sidepot.rules import GAMES
from sidepot.web.core.limits import quotas
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import owner
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import visits
from sidepot.web.play.lobby.forms import NewGameForm
from sidepot.web.play.lobby.models import LastChoices
from sidepot.web.play.lobby.presets import PRESETS, USUAL
from sidepot.web.play.table import games
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.play.table.practice import MOST_CHIPS, open_practice
from sidepot.web.play.table.roster import roster
from sidepot.web.play.table.summary import summarize
from sidepot.web.play.tournaments import attendance

_GAMES_AT_HOME = 3
_GAMES_LISTED = 100


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    seat = visits.still_seated(request.user) if isinstance(request.user, User) else None
    context = _unfinished(request, _GAMES_AT_HOME) | {"roster": roster(), "seat": seat}
    return render(request, "lobby/home.html", context)


@never_cache
def unfinished(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/continue.html", _unfinished(request, _GAMES_LISTED))


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/about.html", {"version": __version__, "games": GAMES.values(), "bots": len(BOTS)})


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    quotas.TABLES.spend(request)
    return _to_table(games.open_table(admit(request), USUAL.game, DEFAULT_LINEUP))


@require_POST
def discard(request: HttpRequest, table_id: UUID) -> HttpResponse:
    try:
        games.abandon(owner(request), table_id)
    except SidepotError as refusal:
        messages.error(request, sentence(refusal))
    else:
        messages.success(request, "The game is discarded.")
    return redirect("continue" if request.POST.get("from") == reverse("continue") else "home")


@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST if request.method == "POST" else None, _last_choices(request))
    if form.is_valid():
        quotas.TABLES.spend(request)
        user = admit(request)
        try:
            place = open_practice(user, form.chosen_game, form.lineup, form.stakes, form.stacks, form.rebuys)
        except SidepotError as refusal:
            form.add_error(None, sentence(refusal))
        else:
            last = {"format": LastChoices.FORMAT, "values": form.to_remember()}
            LastChoices.objects.update_or_create(user=user, defaults=last)
            return _to_table(place)
    context = {
        "form": form,
        "presets": PRESETS,
        "roster": {family: [_counted(bot, form) for bot in bots] for family, bots in roster().items()},
        "most_chips": MOST_CHIPS,
        "offer": _offer(form),
    }
    return render(request, "lobby/new_game.html", context, status=422 if form.errors else 200)


def _to_table(place: SeatedGame) -> HttpResponse:
    return redirect(reverse("table", args=[place.table_id], fragment="deal"))


def _last_choices(request: HttpRequest) -> dict[str, Any]:
    last = LastChoices.objects.filter(pk=request.user.pk, format=LastChoices.FORMAT).first()
    if last and last.values.get("game") in GAMES:
        return dict(last.values)
    return USUAL.values() | {"ending": "cash", "rise_every": 10}


def _offer(form: NewGameForm) -> dict[str, Any]:
    """What the form's script needs to know."""
    limits = {
        key: {
            "most": game.max_seats - 1,
            "bots": [name for name, bot in BOTS.items() if key in bot.games],
            "usual": usual_lineup(game),
            "blinds": game.blinds,
            "even_blinds": game.even_blinds,
            "faces": game.faces,
            "usual_max_raises": game.structure.usual_max_raises,
        }
        for key, game in GAMES.items()
    }
    presets = {key: preset.values() for key, preset in PRESETS.items()}
    return {"games": limits, "presets": presets, "stacks": form.own_stacks(), "order": list(BOTS)}


def _counted(bot: dict[str, Any], form: NewGameForm) -> dict[str, Any]:
    return bot | {"seats": form[f"seats-{bot['name']}"].value() or 0}


def _unfinished(request: HttpRequest, most: int) -> dict[str, Any]:
    chairs = games.unfinished(request.user, most + 1) if isinstance(request.user, User) else []
    listed = [(chair.table, summarize(chair.table.sitting, chair.number)) for chair in chairs[:most]]
    entered = attendance.unfinished(request.user)[:most] if isinstance(request.user, User) else []
    return {"games": listed, "more": len(chairs) > most, "entered": entered}
