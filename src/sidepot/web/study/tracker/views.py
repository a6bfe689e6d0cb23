from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from sidepot.coach.leaks.counting import HANDS
from sidepot.coach.leaks.naming import named_leaks
from sidepot.errors import InvalidError
from sidepot.stats import curves
from sidepot.stats.hud import ENOUGH, FIRST_ROUND
from sidepot.stats.report import breakdowns
from sidepot.stats.report.facts import NO_CELL
from sidepot.stats.report.results import amounts_in, big_blind_worth, results_of, sole_currency
from sidepot.stats.report.sound_play import compare, self_play
from sidepot.stats.win_rate import HANDS_FOR_AN_INTERVAL
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import member
from sidepot.web.study.notepad.pages.hands import PER_PAGE, hands_file
from sidepot.web.study.notepad.search.finding import fetch
from sidepot.web.study.progress.standing import MOST_NAMED
from sidepot.web.study.tracker import grading, grid, prizes
from sidepot.web.study.tracker.forms import ORDERS
from sidepot.web.study.tracker.report import TrackerReport

_Context = dict[str, Any]
_TABS = {
    "home": "Overview",
    "statistics": "Statistics",
    "breakdown": "Breakdown",
    "grid": "Starting hands",
    "sessions": "Sessions",
    "hands": "Hands",
}
_EXTREMES = 5  # starting hands


def _page(route: str) -> Callable[[Callable[[HttpRequest, TrackerReport], _Context]], Callable[..., HttpResponse]]:
    """Makes a view of a function that says what a page shows of a report with hands in it."""

    def as_view(show: Callable[[HttpRequest, TrackerReport], _Context]) -> Callable[..., HttpResponse]:
        @never_cache
        @require_safe
        @wraps(show)
        def view(request: HttpRequest) -> HttpResponse:
            user_id, problem = request.user.pk or 0, ""
            try:
                report = TrackerReport(user_id, request.GET, route, with_leaks=route == "home")
            except InvalidError as error:
                report, problem = TrackerReport(user_id, QueryDict(), route, with_leaks=route == "home"), str(error)
            titles = _TABS | ({"sessions": "Tournaments"} if report.kind == "tournaments" else {})
            context = {
                "report": report,
                "problem": problem,
                "title": titles[route],
                "tabs": [(title, report.address(name), name == route) for name, title in titles.items()],
                "interval_from": HANDS_FOR_AN_INTERVAL,
            }
            context |= show(request, report) if len(report.sample) else {}
            return render(request, f"tracker/{route}.html", context, status=422 if problem else 200)

        return view

    return as_view


def _unit(report: TrackerReport) -> _Context:
    """Amounts are in the `currency`, or without one in big blinds."""
    sole = sole_currency(report.sample)
    return {"sole_currency": sole, "currency": "" if report.asked["unit"] else sole}


@_page("home")
def home(request: HttpRequest, report: TrackerReport) -> _Context:
    sample, unit, counts = report.sample, _unit(report), report.situations()
    total, ungraded = results_of(sample), np.isnan(sample.lost) & (sample.rows["cell"] != NO_CELL)
    stints = breakdowns.stints(sample)
    context = unit | {
        "total": total,
        "takings": total.takings(unit["currency"]),
        "chart": _chart(report, unit["currency"]),
        "stints": stints,
        "named_leaks": named_leaks(counts)[:MOST_NAMED],
        "first_graded": round(counts[HANDS]["graded"] - counts[HANDS]["in full"]),
        "leak_hands": report.address("hands"),
        "ungraded": int(ungraded.sum()) * (report.kind != "here"),
        "grading": report.kind != "here" and grading.under_way(report.user_id),
    }
    if report.kind == "tournaments" and len(stints) == 1:
        amounts, hands = prizes.given(sample.ids.tolist())
        venue = sample.venues[sample.places[0]]
        context["icm"] = {
            "prizes": ", ".join(f"{amount:.15g}" for amount in amounts),
            "hands": hands,
            "site": venue.site,
            "tournament": venue.tournament,
        }
    return context


def _chart(report: TrackerReport, currency: str) -> str:
    from sidepot.arena.report.line_chart import line_chart  # pygal is slow to import

    won, deserved, at_showdown, _ = amounts_in(report.sample)
    worth = big_blind_worth(report.sample, currency) if currency else 1
    series = [curves.running_total(amounts * worth) for amounts in (won - at_showdown, at_showdown, deserved, won)]
    # It holds only numbers and our own label.
    return mark_safe(line_chart(series, "Winnings, by hands played", 680, 330, include_x_axis=True))


@_page("statistics")
def statistics(request: HttpRequest, report: TrackerReport) -> _Context:
    compared = compare(report.sample)
    parts = {"Before the flop": compared[: len(FIRST_ROUND)], "After the flop": compared[len(FIRST_ROUND) :]}
    return {"parts": parts, "self_play": self_play(), "enough": ENOUGH}


@_page("breakdown")
def breakdown(request: HttpRequest, report: TrackerReport) -> _Context:
    ways = breakdowns.ways_for(report.sample)
    tables = {title: way(report.sample) for title, way in ways.items()}
    # One line alone only repeats the total.
    return {"tables": {title: lines for title, lines in tables.items() if len(lines) > 1} or {"Site": tables["Site"]}}


@_page("grid")
def starting_hands(request: HttpRequest, report: TrackerReport) -> _Context:
    lines, unit, shade = breakdowns.by_starting_hand(report.sample), _unit(report), report.asked["shade"]
    by_result = sorted(lines, key=lambda line: line.results.takings(unit["currency"]).won)
    by_mistakes = sorted(lines, key=lambda line: -line.results.lost)
    lists = {
        "Won most": [line for line in by_result[::-1][:_EXTREMES] if line.results.takings(unit["currency"]).won > 0],
        "Lost most": [line for line in by_result[:_EXTREMES] if line.results.takings(unit["currency"]).won < 0],
        "Misplayed most": [line for line in by_mistakes[:_EXTREMES] if line.results.lost],
    }
    squares = grid.squares(lines, shade, unit["currency"]) if lines else []
    return unit | {"squares": squares, "shade": shade, "shades": grid.SHADES, "lists": lists}


@_page("sessions")
def sessions(request: HttpRequest, report: TrackerReport) -> _Context:
    page = Paginator(breakdowns.stints(report.sample), PER_PAGE).get_page(request.GET.get("page"))  # type: ignore[arg-type, var-annotated]
    return {"page": page, "break_minutes": breakdowns.BREAK // 60}


@_page("hands")
def hands(request: HttpRequest, report: TrackerReport) -> _Context:
    page = Paginator(_in_order(report), PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "rows": fetch(list(page)), "total": results_of(report.sample), "orders": ORDERS}


def _in_order(report: TrackerReport) -> list[int]:
    """The ids of its hands. Among equals, the newest is first."""
    sample, won = report.sample, report.sample.rows["won"]
    key = {"": np.zeros(len(sample)), "wins": won, "losses": -won, "cost": np.nan_to_num(sample.lost, nan=-1)}
    return list(sample.ids[np.argsort(key[report.asked["order"]], kind="stable")[::-1]].tolist())


@require_safe
def export(request: HttpRequest) -> FileResponse:
    user = member(request)
    return hands_file(
        user.pk, TrackerReport(user.pk, request.GET, "hands").sample.ids.tolist(), request.GET.get("as", "")
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def first_grades(request: HttpRequest) -> HttpResponse:
    """A POST asks for them. The overview then asks here whether they have all been given."""
    user = member(request)
    if request.method != "POST":
        return HttpResponse(status=204) if grading.under_way(user.pk) else HttpResponseClientRefresh()
    grading.start(user.pk)
    return redirect(f"{reverse('tracker:home')}?{request.GET.urlencode()}#leaks")


@require_POST
def give_prizes(request: HttpRequest) -> HttpResponse:
    query = QueryDict(mutable=True)
    query.update({"kind": "tournaments"} | {name: request.POST.get(name, "") for name in ("site", "tournament")})
    report = TrackerReport(member(request).pk, query, "home")
    if not query["site"] or not query["tournament"] or not len(report.sample):
        raise Http404("you have no such tournament")
    try:
        hands = prizes.give(report.user_id, report.sample.ids.tolist(), request.POST.get("prizes", ""))
    except InvalidError as error:
        messages.error(request, sentence(error))
    else:
        graded = f"The coach is grading its last {hands:,} hand{'s' * (hands != 1)} by these prizes."
        messages.success(request, graded if hands else "The coach grades this tournament by chips.")
    return redirect(report.address("home"))
