from collections import Counter, defaultdict
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sidepot.errors import InvalidError
from sidepot.rules import GAMES, find_game
from sidepot.rules.positions import POSITION_NAMES
from sidepot.stats import curves
from sidepot.stats.hud import ENOUGH, figures
from sidepot.stats.win_rate import HANDS_FOR_AN_INTERVAL
from sidepot.web.core.portraits import portrait
from sidepot.web.people.accounts.access import member
from sidepot.web.play.friends import visits
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.models import StatTally
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.progress.standing import PlayerProgress, bots_side, games_with_records

_THRESHOLDS = {"enough": ENOUGH, "interval_from": HANDS_FOR_AN_INTERVAL}


def _chart(label: str, *series: curves.Points, **options: object) -> str:
    from sidepot.arena.report.line_chart import line_chart  # pygal is slow to import

    # It holds only numbers and our own label.
    return mark_safe(line_chart(series, label, 500, 270, include_x_axis=True, **options)) if series[0] else ""


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    user_id, problem = request.user.pk or 0, ""
    try:
        standing = PlayerProgress(user_id, request.GET.get("game", ""), request.GET.get("source", ""))
    except InvalidError as error:
        standing, problem = PlayerProgress(user_id), str(error)
    total, positions = standing.lines()
    context: dict[str, Any] = {"standing": standing, "total": total, "problem": problem, **_THRESHOLDS}
    if total.hands:
        series = standing.series()
        totals = curves.running_total(series.won), curves.running_total(series.deserved)
        context |= {
            "positions": [(line, POSITION_NAMES.get(line.position, "")) for line in positions],
            "won": float(series.won.sum()),
            "deserved": float(series.deserved.sum()),
            "value_lost": series.value_lost,
            "window": curves.window(len(series.lost)),
            "winnings_chart": _chart("Big blinds won, by hands played", *totals),
            "value_chart": _chart("Value lost per 100 hands, by hands graded", curves.recent_rate(series.lost)),
            "named_leaks": standing.named_leaks(),
            "leak_hands": standing.hands_address,
            "leaks": standing.leaks(),
            "reads": standing.reads(),
            "results": [(result, portrait(result.bot)) for result in standing.records()],
        }
    return render(request, "progress/progress.html", context, status=422 if problem else 200)


@never_cache
@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    met, problem = [GAMES[key] for key in games_with_records()], ""
    game = next(iter(met), GAMES["nlhe"])
    try:
        game = find_game(request.GET.get("game") or game.key)
    except InvalidError as error:
        problem = str(error)
    results = [(result, portrait(result.bot)) for result in bots_side(game.key)]
    context = {"games": met, "game": game, "results": results, "problem": problem, **_THRESHOLDS}
    return render(request, "progress/bots.html", context, status=422 if problem else 200)


@never_cache
@require_safe
def at_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """For the table's page: each chair's statistics, from the viewer's own finished hands of this game."""
    user = member(request)
    place = visits.at_any_table(user, table_id)
    rivals = [Rival.of(player.name, player.bot) for player in place.sitting.players]
    keys = ["own" if chair == place.chair else rival.key for chair, rival in enumerate(rivals)]
    wanted = Q(topic=StatTally.Topic.POSITION) | Q(topic=StatTally.Topic.RIVAL, key__in=keys)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    hands = Counter[str]()
    for tally in StatTally.objects.filter(wanted, user=user, game=place.sitting.table.game.key):
        key = tally.key if tally.topic == StatTally.Topic.RIVAL else "own"
        counts[key].update(tally.sums)
        hands[key] += tally.hands
    noted = notes.on_rivals(user, keys)
    chairs = [
        {
            "name": player.name,
            "hands": hands[key],
            "figures": [figure._asdict() | {"thin": figure.thin} for figure in figures(counts[key])],
            "own": key == "own",
            "note": noted.get(key, ""),
            "page": reverse("progress:home") if key == "own" else reverse("notepad:opponent", args=[key]),
        }
        for player, key in zip(place.sitting.players, keys, strict=True)
    ]
    return JsonResponse({"chairs": chairs})
