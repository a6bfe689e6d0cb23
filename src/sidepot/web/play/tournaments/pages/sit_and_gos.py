"""Ranked sit-and-gos, and their board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.bots import find_bot
from sidepot.errors import SidepotError
from sidepot.play.tournament.prizes import split_pool
from sidepot.web.core.limits import quotas
from sidepot.web.core.portraits import portrait
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import member, registered, require_admitted
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.ledger import STARTING_CHIPS, bankroll_of
from sidepot.web.play.bankroll.tallies import ALL, this_week
from sidepot.web.play.leaderboard.standings import MEASURES, standings
from sidepot.web.play.leaderboard.views import chosen
from sidepot.web.play.tournaments import attendance, director, ranked
from sidepot.web.play.tournaments.lineups import ALL_SIT_AND_GOS, SIT_AND_GOS, SitAndGo, find_sit_and_go
from sidepot.web.play.tournaments.pages.opening import to_seat


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Guests and strangers see the offers, and are asked to register."""
    require_admitted(request)
    user = request.user
    bankroll = bankroll_of(user) if isinstance(user, User) and not user.is_guest else None
    measure, period = chosen(request, "by", MEASURES, "net"), chosen(request, "period", ["week"], ALL)
    lineup = chosen(request, "lineup", SIT_AND_GOS, ALL_SIT_AND_GOS)
    context = {
        "bankroll": bankroll,
        "starting_chips": STARTING_CHIPS,
        "playing": bankroll and attendance.unfinished(bankroll.user).exclude(tournament__lineup="").first(),
        "offers": [_offer(one, bankroll.chips if bankroll else None) for one in SIT_AND_GOS.values()],
        "measure": measure,
        "period": period,
        "lineup": lineup,
        "lineups": SIT_AND_GOS,
        "viewer": user.pk,
        "to_rank": ranked.TO_RANK,
        "board": standings(measure, lineup, this_week() if period == "week" else ALL, user.pk),
    }
    return render(request, "tournaments/sit_and_gos.html", context)


@require_POST
@registered
def buy_in(request: HttpRequest) -> HttpResponse:
    try:
        offer = find_sit_and_go(request.POST.get("lineup", ""))
        quotas.ENTRANTS.spend(request, 1 + len(offer.bots))
        return to_seat(director.open_ranked(member(request), offer))
    except SidepotError as refusal:
        messages.error(request, sentence(refusal))
        return redirect("tournaments:ranked")


def _offer(offer: SitAndGo, chips: int | None) -> dict[str, object]:
    players, cost = len(offer.bots) + 1, offer.structure.buy_in
    return {
        "lineup": offer,
        "bots": [{"name": find_bot(bot).title, "portrait": portrait(bot)} for bot in dict.fromkeys(offer.bots)],
        "players": players,
        "prizes": split_pool(players * cost, players),
        "short": 0 if chips is None else max(cost - chips, 0),
    }
