"""A player's record of results."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sidepot.web.people.accounts.models import User
from sidepot.web.play.tournaments import attendance
from sidepot.web.play.tournaments.models import Entrance

_PAGE = 50


@never_cache
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if isinstance(user := request.user, User):
        shown = Paginator(attendance.results(user), _PAGE).get_page(request.GET.get("page"))
        context = {"record": record_of(user), "page": shown}
    return render(request, "tournaments/results.html", context)


def record_of(user: User) -> dict[str, int] | None:
    """None before their first result."""
    sums: dict[str, int] = Entrance.objects.filter(user=user, prize__isnull=False).aggregate(
        played=Count("id"),
        wins=Count("id", filter=Q(place=1)),
        paid=Count("id", filter=Q(prize__gt=0)),
        prizes=Sum("prize"),
        costs=Sum("cost"),
    )
    return sums | {"won": int(sums["prizes"] - sums["costs"])} if sums["played"] else None
