from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sidepot.errors import InvalidError, SidepotError
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import answers_in_json, sentence, status_of
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.reports import limits, reports
from sidepot.web.study.reports.models import Report
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.ordering import forms
from sidepot.web.study.solver.ordering.orders import Order
from sidepot.web.study.solver.ordering.presets import PRESETS

_EXAMPLE = PRESETS["button"].order


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """A POST starts the example."""
    status = 200
    if request.method == "POST":
        try:
            return _start(request, _EXAMPLE, limits.SIZES[0])
        except SidepotError as error:
            messages.error(request, sentence(error))
            status = status_of(error)
    own = reports.own(request.user) if isinstance(request.user, User) else []
    context = {"reports": own, "example": _EXAMPLE, "flops": limits.SIZES[0]}
    return render(request, "reports/home.html", context, status=status)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """It opens on the spot of a report (`?like=`) or of a solve (`?solve=`), or on the example."""
    if request.method == "POST":
        try:
            return _start(request, *_asked(request.POST))
        except SidepotError as error:
            messages.error(request, sentence(error))
            return _form(request, request.POST.dict(), status_of(error))
    order, flops = _EXAMPLE.model_copy(update={"name": ""}), limits.SIZES[0]
    if "like" in request.GET:
        like = _found(request, forms.uuid_in(request.GET["like"]))
        order, flops = like.spot, like.flops
    elif "solve" in request.GET:
        if (solve := solves.find(member(request), forms.uuid_in(request.GET["solve"]))) is None:
            raise Http404
        order = reports.for_any_flop(solve.spot)
    return _form(request, forms.fields_of(order) | {"flops": str(flops)})


def _form(request: HttpRequest, fields: Mapping[str, Any], status: int = 200) -> HttpResponse:
    context = forms.context_of({**fields, "board": ""})
    context["counts"] = dict.fromkeys([*map(str, limits.SIZES), fields.get("flops", str(limits.SIZES[0]))])
    return render(request, "reports/new.html", context, status=status)


def _asked(form: Mapping[str, Any]) -> tuple[Order, int]:
    order = forms.order_in({name: form[name] for name in form} | {"board": ""})
    try:
        return order, int(form.get("flops", ""))
    except ValueError:
        raise InvalidError("the number of flops must be a whole number") from None


def _start(request: HttpRequest, order: Order, flops: int) -> HttpResponse:
    with allowance(request):
        planned = reports.plan(order, flops)  # before a guest is made
    return redirect("reports:report", reports.start(admit(request), *planned, solves.origin(request)).pk)


@require_POST
@answers_in_json
def estimate(request: HttpRequest) -> dict[str, object]:
    with allowance(request):
        reports.plan(*_asked(request.POST))
    return {"promise": "Each flop gets a quick solve, of a few seconds. You can read the report as it fills."}


@never_cache
@require_safe
def report(request: HttpRequest, report_id: UUID) -> HttpResponse:
    """The page asks again with `?seen=`, the number of flops that it has, and gets nothing until there is news."""
    found = _found(request, report_id)
    if found.busy and request.GET.get("seen") == str(found.done):
        return HttpResponse(status=204)
    RankedGuard(member(request)).keep_all()
    return render(request, "reports/report.html", {"report": found, **_figures(found, request.GET)})


def _figures(found: Report, query: Mapping[str, Any]) -> dict[str, Any]:
    """The query says what the chart shows, and how the table is sorted and narrowed."""
    from sidepot.solver.study.textures import KINDS, TITLES
    from sidepot.web.study.reports import chart, table

    options: dict[str, list[str]] = {
        "show": list(chart.MEASURES),
        "by": [*table.COLUMNS, table.BY_CARDS],
        "order": ["falling", "rising"],
        "only": ["", *(kind for kinds in KINDS.values() for kind in kinds)],
    }
    view = {name: query[name] if query.get(name) in known else known[0] for name, known in options.items()}
    context: dict[str, Any] = {"view": view, "next": urlencode(view | {"seen": found.done})}
    if not found.done:
        return context

    def sorting(by: str) -> str:
        return urlencode(view | {"by": by, "order": options["order"][by == view["by"] and view["order"] == "falling"]})

    so_far, measure = found.so_far, chart.MEASURES[view["show"]]
    groups = chart.chart(so_far, measure, found.spot.stack)
    return context | {
        "overall": so_far.overall(),
        "measure": measure,
        "measures": [(key, each, urlencode(view | {"show": key})) for key, each in chart.MEASURES.items()],
        "groups": groups,
        "legend": [segment.part for lane in groups[""][0].lanes for segment in lane],
        "kinds": {TITLES[field]: kinds for field, kinds in KINDS.items()},
        "columns": [(key, column, sorting(key)) for key, column in table.COLUMNS.items()],
        "by_cards": sorting(table.BY_CARDS),
        "rows": table.rows(so_far, view["by"], rising=view["order"] == "rising", kind=view["only"]),
    }


@require_POST
def open_flop(request: HttpRequest, report_id: UUID) -> HttpResponse:
    found = _found(request, report_id)
    try:
        with allowance(request):
            solve = reports.solve_of(member(request), found, request.POST.get("flop", ""), solves.origin(request))
    except SidepotError as error:
        messages.error(request, sentence(error))
        return redirect("reports:report", report_id)
    return redirect("solver:solve", solve.pk)


@require_POST
def stop(request: HttpRequest, report_id: UUID) -> HttpResponse:
    reports.stop(_found(request, report_id))
    return redirect("reports:report", report_id)


@require_POST
def resume(request: HttpRequest, report_id: UUID) -> HttpResponse:
    try:
        reports.resume(member(request), _found(request, report_id), solves.origin(request))
    except SidepotError as error:
        messages.error(request, sentence(error))
    return redirect("reports:report", report_id)


@require_POST
def delete(request: HttpRequest, report_id: UUID) -> HttpResponse:
    Report.objects.filter(user=member(request), pk=report_id).delete()
    return redirect("reports:home")


def _found(request: HttpRequest, report_id: UUID) -> Report:
    if (found := reports.find(member(request), report_id)) is None:
        raise Http404
    return found
