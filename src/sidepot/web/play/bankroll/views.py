from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.bots import find_bot
from sidepot.errors import SidepotError
from sidepot.web.core.limits import quotas
from sidepot.web.core.portraits import portrait
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import member, registered
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import cashier, ranked, tallies
from sidepot.web.play.bankroll.ledger import STARTING_CHIPS, bankroll_of
from sidepot.web.play.bankroll.lineups import LINEUPS, find_lineup
from sidepot.web.play.bankroll.models import Bankroll, Movement, RankedTally
from sidepot.web.play.table import games

LEDGER_PAGE = 50


@never_cache
def ranked_page(request: HttpRequest) -> HttpResponse:
    """Guests and strangers see the tables, and are asked to register."""
    user = request.user
    bankroll = bankroll_of(user) if isinstance(user, User) and not user.is_guest else None
    ever = RankedTally.objects.filter(user_id=bankroll.pk, period=tallies.ALL) if bankroll else ()
    results = {tally.lineup: tally for tally in ever}
    tables = [
        {
            "lineup": lineup,
            "bots": [{"name": find_bot(bot).title, "portrait": portrait(bot)} for bot in lineup.bots],
            "result": results.get(lineup.key),
            "short": max(lineup.buy_in - bankroll.chips, 0) if bankroll else 0,
        }
        for lineup in LINEUPS.values()
    ]
    context: dict[str, object] = {"bankroll": bankroll, "tables": tables, "starting_chips": STARTING_CHIPS}
    if bankroll:
        context |= {"playing": LINEUPS[bankroll.lineup] if bankroll.table_id else None, "refill": _refill(bankroll)}
    return render(request, "bankroll/ranked.html", context)


@require_POST
@registered
def buy_in(request: HttpRequest) -> HttpResponse:
    with _refusals_shown(request):
        quotas.TABLES.spend(request)
        place = ranked.buy_in(member(request), find_lineup(request.POST.get("lineup", "")))
        return redirect(reverse("table", args=[place.table_id], fragment="deal"))
    return redirect("ranked")


@never_cache
@registered
def cash_out(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """A POST cashes out, unless that would cost chips. It then leads to the GET, which asks."""
    user = member(request)
    if request.method != "POST":
        # The version is read first: if the table moves in between, the answer is stale and is asked for again.
        place, bankroll = games.look(user, table_id), bankroll_of(user)
        if bankroll.table_id != table_id:
            return redirect("ranked")
        return render(request, "bankroll/cash_out.html", {"bankroll": bankroll, "version": place.version})
    with _refusals_shown(request):
        try:
            chips = ranked.cash_out(user, table_id, _number(request, "version"))
        except (ranked.ForfeitError, games.StaleError):
            return redirect("cash-out", table_id)
        messages.success(request, f"You cashed out {chips:,} chips.")
    return redirect("ranked")


@require_POST
@registered
def refill(request: HttpRequest) -> HttpResponse:
    with _refusals_shown(request):
        messages.success(request, f"Refilled: {cashier.refill(member(request)):,} chips are in your bankroll.")
    return redirect("ranked")


@never_cache
@registered
def shop_page(request: HttpRequest) -> HttpResponse:
    bankroll = bankroll_of(member(request))
    offers = [
        {"pack": pack, "short": max(pack.points - bankroll.points, 0), "pile": _pile(size)}
        for size, pack in enumerate(cashier.PACKS.values(), 1)
    ]
    return render(request, "bankroll/shop.html", {"bankroll": bankroll, "offers": offers})


@require_POST
@registered
def buy(request: HttpRequest) -> HttpResponse:
    with _refusals_shown(request):
        pack = cashier.buy(member(request), request.POST.get("pack", ""), _number(request, "points"))
        messages.success(request, f"You bought {pack.chips:,} chips for {pack.points:,} points.")
    return redirect("shop")


@never_cache
@registered
def ledger_page(request: HttpRequest) -> HttpResponse:
    bankroll = bankroll_of(member(request))
    rows = Movement.objects.filter(user_id=bankroll.pk).order_by("-id")
    page = Paginator(rows, LEDGER_PAGE).get_page(request.GET.get("page"))
    return render(request, "bankroll/ledger.html", {"bankroll": bankroll, "page": page})


def _refill(bankroll: Bankroll) -> dict[str, object]:
    seconds = cashier.seconds_to_refill(bankroll)
    return {
        "due": cashier.refill_due(bankroll),
        "seconds": seconds,
        "clock": f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}",
        "low": cashier.LOW,
        "cap": cashier.REFILL_TO,
        "hours": cashier.REFILL_HOURS,
    }


def _pile(columns: int) -> list[tuple[int, int, int]]:
    """A pack's picture: the value and place of each chip."""
    return [
        (value, 62 - 20 * columns + 40 * column, 35 - 5 * height)
        for column, value in enumerate((100, 500, 1000)[:columns])
        for height in range(3 + columns + column)
    ]


def _number(request: HttpRequest, field: str) -> int | None:
    try:
        return int(request.POST.get(field, ""))
    except ValueError:
        return None


@contextmanager
def _refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except SidepotError as error:
        messages.error(request, sentence(error))
