from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.bots.registry import lockable_bots
from sidepot.errors import SidepotError
from sidepot.rules import GAMES
from sidepot.solver.core.memory import megabytes
from sidepot.solver.core.sizes import PLAYERS, STREETS
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import answers_in_json, sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.calculator.equity import describe_range
from sidepot.web.study.imports.limits import MOST_BYTES
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.review.ranked_guard import RankedGuard
from sidepot.web.study.solver import forms, limits, solves
from sidepot.web.study.solver.models import Solve, Stage
from sidepot.web.study.solver.orders import Order
from sidepot.web.study.solver.presets import PRESETS

_TARGETS = ("2", "1", "0.5", "0.25", "0.1")


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """A POST solves a preset."""
    if request.method != "POST":
        return _home(request)
    if (preset := PRESETS.get(request.POST.get("preset", ""))) is None:
        raise Http404
    try:
        return _start(request, preset.order)
    except SidepotError as error:
        return _home(request, error)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        with allowance(request):
            read = solves.read_upload(request, request.FILES.get("file"))  # before a guest is made
            return redirect("solver:solve", solves.keep(admit(request), *read, solves.origin(request)).pk)
    except SidepotError as error:
        return _home(request, error)


def _home(request: HttpRequest, refusal: SidepotError | None = None) -> HttpResponse:
    if refusal:
        messages.error(request, sentence(refusal))
    context = {
        "presets": PRESETS,
        "solves": solves.own(request.user) if isinstance(request.user, User) else [],
        "most_bytes": MOST_BYTES,
        "too_large": sentence(solves.TOO_LARGE),
    }
    return render(request, "solver/home.html", context, status=status_of(refusal) if refusal else 200)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """It opens on an earlier solve (`?like=`), a street of a kept hand (`?hand=&street=`), or an example."""
    if request.method == "POST":
        try:
            return _start(request, forms.order_in(request.POST))
        except SidepotError as error:
            messages.error(request, sentence(error))
            return _form(request, request.POST.dict(), status=status_of(error))
    order, about = PRESETS["turn"].order.model_copy(update={"name": ""}), ""
    if "like" in request.GET:
        order = _found(request, _read(UUID, request.GET["like"])).spot
    elif "hand" in request.GET:
        entry = get_object_or_404(Entry, user=member(request), pk=_read(int, request.GET["hand"]))
        with allowance(request):
            order, about = solves.from_hand(member(request), entry, request.GET.get("street", ""))
    return _form(request, forms.fields_of(order), about)


def _form(request: HttpRequest, fields: Mapping[str, Any], about: str = "", status: int = 200) -> HttpResponse:
    names = {street: [f"{wager}-{street}-{side}" for side in PLAYERS for wager in forms.WAGERS] for street in STREETS}
    context = {
        "fields": fields,
        "about": about,
        "sizes": {street: [(name, fields.get(name, "")) for name in own] for street, own in names.items()},
        "games": [game for game in GAMES.values() if game.hole_cards == 2],
        "bots": lockable_bots(),
        "targets": dict.fromkeys([*_TARGETS, fields.get("target", "0.5")]),
        "limits": limits,
    }
    return render(request, "solver/new.html", context, status=status)


def _start(request: HttpRequest, order: Order) -> HttpResponse:
    with allowance(request):
        memory = order.memory()  # before a guest is made
    return redirect("solver:solve", solves.start(admit(request), order, memory, solves.origin(request)).pk)


@require_POST
@answers_in_json
def read_range(request: HttpRequest) -> dict[str, object]:
    return describe_range(request.POST.get("hand", ""), limits.LONGEST_RANGE)


@require_POST
@answers_in_json
def estimate(request: HttpRequest) -> dict[str, object]:
    with allowance(request):
        needed = forms.order_in(request.POST).memory()
    return {"needed": megabytes(max(needed, 1e5)), "limit": megabytes(1e6 * settings.SOLVER_MEMORY)}


@never_cache
@require_safe
def solve(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    if (found := _found(request, solve_id)).stage != Stage.DONE:
        return render(request, "solver/waiting.html", {"solve": found, "needed": megabytes(max(found.memory, 1e5))})
    RankedGuard(member(request)).keep_all()
    return render(request, "solver/solution.html", {"solve": found})


@never_cache
@require_safe
def play(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    solves.require_open(member(request), found := _found(request, solve_id))
    return render(request, "solver/play.html", {"solve": found})


@require_POST
def stop(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    solves.stop(_found(request, solve_id))
    return redirect("solver:solve", solve_id)


@require_POST
def delete(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    if found := solves.find(member(request), solve_id):
        found.delete()
    return redirect("solver:home")


def _found(request: HttpRequest, solve_id: UUID) -> Solve:
    if (found := solves.find(member(request), solve_id)) is None:
        raise Http404
    return found


def _read(kind: Callable[[str], Any], text: str) -> Any:
    try:
        return kind(text)
    except ValueError:
        raise Http404 from None
