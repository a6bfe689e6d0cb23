from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.bots import BOTS, DEFAULT_LINEUP
from sidepot.errors import InvalidError, SidepotError
from sidepot.play import Sitting
from sidepot.rules import GAMES
from sidepot.web.accounts.guests import admit
from sidepot.web.accounts.models import User
from sidepot.web.lobby.rankings import RANKINGS
from sidepot.web.table import games
from sidepot.web.table.models import Chair
from sidepot.web.table.portraits import portrait

_USUAL_GAME = "nlhe"
_GAMES_LISTED = 12
_MOST_OPPONENTS = max(game.max_seats for game in GAMES.values()) - 1


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    chairs = games.unfinished(request.user, _GAMES_LISTED) if isinstance(request.user, User) else []
    return render(request, "lobby/home.html", {"games": list(map(_summary, chairs)), "opponents": _opponents()})


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    return _start(request, _USUAL_GAME, DEFAULT_LINEUP)


def new_game(request: HttpRequest) -> HttpResponse:
    game, error = request.POST.get("game", _USUAL_GAME), ""
    counts = {name: str(DEFAULT_LINEUP.count(name)) for name in BOTS}
    if request.method == "POST":
        counts = {name: request.POST.get(f"seats-{name}", "") for name in BOTS}
        try:
            return _start(request, game, _lineup(counts))
        except SidepotError as refusal:
            error = str(refusal)
    context = {
        "games": GAMES.values(),
        "chosen": game,
        "opponents": [(bot, counts[bot["name"]]) for bot in _opponents()],
        "most": _MOST_OPPONENTS,
        "error": error,
    }
    return render(request, "lobby/new_game.html", context, status=422 if error else 200)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules.html", {"rankings": RANKINGS})


def _start(request: HttpRequest, game: str, bots: Sequence[str]) -> HttpResponse:
    place = games.open_table(admit(request), game, bots)
    return redirect(reverse("table", args=[place.table_id], fragment="deal"))


def _lineup(counts: Mapping[str, str]) -> list[str]:
    """One of each bot in turn, so that twins don't sit side by side."""
    field = forms.IntegerField(required=False, min_value=0, max_value=_MOST_OPPONENTS)
    try:
        seats = {name: field.clean(count) or 0 for name, count in counts.items()}
    except forms.ValidationError as error:
        raise InvalidError(f"an opponent takes 0 to {_MOST_OPPONENTS} seats") from error
    return [name for turn in range(_MOST_OPPONENTS) for name, count in seats.items() if count > turn]


def _opponents() -> list[dict[str, str]]:
    return [
        {"name": name, "title": bot.title, "description": bot.description, "portrait": portrait(name)}
        for name, bot in BOTS.items()
    ]


def _summary(chair: Chair) -> dict[str, Any]:
    sitting = Sitting.from_json(chair.table.sitting)
    view = sitting.view(chair.number)
    return {
        "id": chair.table_id,
        "name": sitting.table.game.name,
        "hand": sitting.table.number,
        "stack": view.stacks[view.seat] if view else 0,
        "played": chair.table.played,
        "bots": [{"name": player.name, "portrait": portrait(player.bot)} for player in sitting.players if player.bot],
    }
