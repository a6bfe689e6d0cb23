from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sidepot.bots.registry import lockable_bots
from sidepot.cards.grid import CELL_NAMES
from sidepot.errors import SidepotError
from sidepot.solver.core.memory import megabytes
from sidepot.solver.core.sizes import PLAYERS
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import answers_in_json, sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.calculator.equity import describe_range
from sidepot.web.study.imports.limits import MOST_BYTES
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.models import Solve, Stage
from sidepot.web.study.solver.ordering import forms, limits, methods, starting_points
from sidepot.web.study.solver.ordering.orders import Order
from sidepot.web.study.solver.ordering.presets import PRESETS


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
    """It opens on a solve (`?like=`) or a street of it (`&line=`), a chart's line (`?chart=`), or an example."""
    if request.method == "POST":
        try:
            return _start(request, forms.order_in(request.POST))
        except SidepotError as error:
            messages.error(request, sentence(error))
            return _form(request, request.POST.dict(), status=status_of(error))
    order, about = PRESETS["button"].order.model_copy(update={"name": ""}), ""
    if "like" in request.GET:
        order = (like := _found(request, forms.uuid_in(request.GET["like"]))).spot
        if line := request.GET.get("line"):
            with allowance(request), solves.reading(member(request), like) as solution:
                order, about = starting_points.from_line(order, solution, line)
    elif "chart" in request.GET:
        if isinstance(request.user, User):
            RankedGuard(request.user).keep_all()
        with allowance(request):
            order, about = starting_points.from_chart(order, request.GET["chart"])
    return _form(request, forms.fields_of(order), about)


def _form(request: HttpRequest, fields: Mapping[str, Any], about: str = "", status: int = 200) -> HttpResponse:
    return render(request, "solver/new.html", forms.context_of(fields) | {"about": about}, status=status)


def _start(request: HttpRequest, order: Order) -> HttpResponse:
    with allowance(request):
        order, memory = methods.first(order)  # before a guest is made
    return redirect("solver:solve", solves.start(admit(request), order, memory, solves.origin(request)).pk)


@require_POST
@answers_in_json
def read_range(request: HttpRequest) -> dict[str, object]:
    return describe_range(request.POST.get("hand", ""), limits.LONGEST_RANGE)


@require_POST
@answers_in_json
def estimate(request: HttpRequest) -> dict[str, object]:
    with allowance(request):
        order, needed = methods.first(forms.order_in(request.POST))
    limit = megabytes(1e6 * settings.SOLVER_MEMORY)
    return {"quick": order.quick, "needed": megabytes(max(needed, 1e5)), "limit": limit}


@never_cache
@require_safe
def solve(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    if (found := _found(request, solve_id)).stage != Stage.DONE:
        return render(request, "solver/waiting.html", {"solve": found, "needed": megabytes(max(found.memory, 1e5))})
    RankedGuard(member(request)).keep_all()
    titles = {bot.name: bot.title for bot in lockable_bots()}
    bots = {side: titles.get(name, name) for side in PLAYERS if (name := getattr(found.spot, f"lock_{side}"))}
    return render(request, "solver/solution.html", {"solve": found, "bots": bots})


@never_cache
@require_http_methods(["GET", "POST"])
def exact(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    """For a quick solution's page: its exact solve, or why there can be none. A POST starts it."""
    user, quick = member(request), _found(request, solve_id)
    found, order = solves.exact_of(user, quick), quick.spot.solved(quick=False)
    if found and not found.note:  # one that failed or stopped short can be tried again
        return JsonResponse({"id": found.pk})
    with allowance(request):
        if (why_not := methods.why_not_exact(order)) or request.method == "GET":
            return JsonResponse({"id": None, "why_not": why_not})
        memory = order.memory()
    return JsonResponse({"id": solves.start(user, order, memory, solves.origin(request)).pk})


@require_POST
def lock(request: HttpRequest, solve_id: UUID) -> HttpResponse:
    """Solves again with some squares changed at `line`. Each is a field: its action, or nothing to set it free."""
    from sidepot.solver.study.locking import relocked

    user, found = member(request), _found(request, solve_id)
    cells = {cell: request.POST.get(cell) or None for cell in CELL_NAMES if cell in request.POST}
    with allowance(request):
        with solves.reading(user, found) as solution:
            locks = relocked(solution, request.POST.get("line", ""), cells)
        order, memory = methods.first(found.spot.locking(locks))
    return JsonResponse({"id": solves.start(user, order, memory, solves.origin(request)).pk})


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
