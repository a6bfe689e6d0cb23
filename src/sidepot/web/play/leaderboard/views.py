from collections.abc import Collection
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from sidepot.web.people.accounts.access import require_admitted
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.bankroll.tallies import ALL, HANDS_TO_RANK, this_week
from sidepot.web.play.leaderboard.standings import MEASURES, standings


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """The page or, for its poll, the board alone: nothing while that is unchanged, so a reader keeps their place."""
    require_admitted(request)
    measure = chosen(request, "by", MEASURES, "net")
    lineup = chosen(request, "lineup", LINEUPS, ALL)
    period = chosen(request, "period", ["week"], ALL)
    context = {
        "measure": measure,
        "lineup": lineup,
        "period": period,
        "lineups": LINEUPS,
        "viewer": request.user.pk,
        "hands_to_rank": HANDS_TO_RANK,
        "board": standings(measure, lineup, this_week() if period == "week" else ALL, request.user.pk),
    }
    board = render_to_string("leaderboard/board.html", context)
    mark = sha256(board.encode()).hexdigest()[:16]
    context |= {"board_html": board, "mark": mark}
    if "HX-Request" not in request.headers:
        return render(request, "leaderboard/page.html", context)
    if request.GET.get("seen") == mark:
        return HttpResponse(status=204)
    return HttpResponse(render_to_string("leaderboard/live.html", context))


def chosen(request: HttpRequest, name: str, allowed: Collection[str], usual: str) -> str:
    return asked if (asked := request.GET.get(name, "").lower()) in allowed else usual
