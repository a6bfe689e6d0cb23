"""Putting the page together. It imports the solver, so the views import it late."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from sidepot.errors import SidepotError
from sidepot.rules import Action
from sidepot.solver.preflop.solution import read_line
from sidepot.solver.preflop.table import PreflopTable
from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.limits import visitors
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import sentence, status_of
from sidepot.web.people.accounts.guests import admit
from sidepot.web.study.charts import forms, showing, store, strip, usual, walking
from sidepot.web.study.charts.links import chart_url


def show(request: HttpRequest) -> HttpResponse:
    """Where a part of the address is wrong, it says so and shows the rest."""
    try:
        table = forms.table_in(request.GET)
    except SidepotError as error:
        return _refused(request, error)
    line, hand, problem = list[Action](), "", None
    try:
        line = read_line(table, request.GET.get("line", ""))
        line = read_line(table, forms.line_in(request.GET))
        hand = forms.square_in(request.GET)
    except SidepotError as error:
        problem = error
    with allowance(request):
        context = _chart(table, line, hand)
    response = _page(request, table, context, problem)
    response["HX-Push-Url"] = "false" if request.headers.get("HX-Trigger") == "waiting" else context["address"]
    return response


def solve(request: HttpRequest) -> HttpResponse:
    try:
        table = forms.table_in(request.POST)
        names = strip.names_of(table, read_line(table, forms.line_in(request.POST)))
        address = chart_url(table, names, forms.square_in(request.POST))
        with allowance(request):
            found = store.find(table)
        if isinstance(found, store.Unsolved) and not found.busy:
            store.start(admit(request), table, fingerprint(visitors.address(request)))
    except SidepotError as error:
        return _refused(request, error)
    return redirect(address)


def _chart(table: PreflopTable, line: list[Action], hand: str) -> dict[str, Any]:
    names = strip.names_of(table, line)
    context = {"line": ",".join(names), "hand": hand, "address": chart_url(table, names, hand)}
    if isinstance(chart := store.find(table), store.Unsolved):
        return context | {"unsolved": chart, "quick": store.is_quick(table)}
    solution = walking.follow(chart, line)
    shown = (showing.ending if solution.point.over else showing.decision)(table, solution)
    return (context | shown) | {
        "turns": strip.turns(table, line),
        "pot": strip.in_big_blinds(
            solution.point.round.closed().pot if solution.point.over else solution.point.round.pot
        ),
        "back": chart_url(table, names[:-1]) if names else "",
        "start": chart_url(table),
    }


def _refused(request: HttpRequest, error: SidepotError) -> HttpResponse:
    """The form alone, with what was typed."""
    table, typed = PreflopTable.of(), request.POST if request.method == "POST" else request.GET
    return _page(request, table, {"form": forms.context_of(table, typed), "refused": True}, error)


def _page(request: HttpRequest, table: PreflopTable, own: dict[str, Any], problem: SidepotError | None) -> HttpResponse:
    pickers = usual.pickers(table)
    context = {
        "table": table,
        "about": usual.described(table),
        "pickers": pickers,
        "unusual": "refused" in own or not any(option.chosen for option in pickers["Game"]),
        "form": forms.context_of(table),
        "problem": problem and sentence(problem),
    }
    return render(request, "charts/charts.html", context | own, status=status_of(problem) if problem else 200)
