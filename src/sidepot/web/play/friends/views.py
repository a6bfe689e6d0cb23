from contextlib import suppress
from uuid import UUID

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sidepot.bots import usual_lineup
from sidepot.errors import SidepotError
from sidepot.play.live import seating
from sidepot.play.live.players import LONGEST_LINE
from sidepot.play.live.sheet import sheet
from sidepot.play.live.table import LiveTable
from sidepot.play.news import stakes_in_words
from sidepot.rules.action import FACES
from sidepot.web.core.limits import quotas
from sidepot.web.core.live import room_time
from sidepot.web.core.portraits import likeness
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import owner
from sidepot.web.people.accounts.guests import admit
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import invites, tables, visits
from sidepot.web.play.friends.answers import describe
from sidepot.web.play.friends.forms import FriendsTableForm, NameForm
from sidepot.web.play.friends.joining import behind_a_link, usual_name
from sidepot.web.play.table.roster import opponents_for

_TABLES_LISTED = 20


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    own = visits.latest(request.user, _TABLES_LISTED) if isinstance(request.user, User) else []
    form = FriendsTableForm(request.POST if request.method == "POST" else None, initial=usual_name(request))
    if form.is_valid():
        quotas.TABLES.spend(request)
        try:
            visit = tables.open_table(admit(request), form.cleaned_data["name"], form.terms, form.lineup)
        except SidepotError as refusal:
            form.add_error(None, sentence(refusal))
        else:
            return redirect(reverse("friends:table", args=[visit.table_id], fragment="invite"))
    context = {"form": form, "own": [_summary(visit.table) | {"visit": visit} for visit in own]}
    return render(request, "friends/new.html", context, status=422 if form.errors else 200)


@never_cache
@behind_a_link
def join(request: HttpRequest, code: str) -> HttpResponse:
    row = invites.table_for(code)
    if isinstance(request.user, User):
        with suppress(Http404):
            return redirect("friends:table", visits.look(request.user, row.id).table_id)
    form = NameForm(request.POST if request.method == "POST" else None, initial=usual_name(request))
    if form.is_valid():
        try:
            tables.join(admit(request), code, form.cleaned_data["name"], watch="watch" in request.POST)
        except SidepotError as refusal:
            form.add_error(None, sentence(refusal))
        else:
            return redirect("friends:table", row.id)
    table = visits.decoded(row.id, row.state)
    context = _summary(table) | {"form": form, "has_room": seating.free_chairs(table) or seating.bot_to_give_way(table)}
    return render(request, "friends/join.html", context, status=422 if form.errors else 200)


@never_cache
def page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    visit = visits.look(owner(request), table_id)
    game = visit.table.game
    context = {
        "table": msgspec.to_builtins(describe(visit, room_time.now(), for_page=True)),
        "ranked": bool(visit.table.bulletin and visit.table.bulletin.ranked),
        "table_id": table_id,
        "opponents": opponents_for(game, visit.table.terms.chairs),
        "usual_bots": usual_lineup(game),
        "faces": FACES,
        "draws": game.draws,
        "longest_line": LONGEST_LINE,
    }
    return render(request, "tournaments/table.html" if visit.table.bulletin else "friends/table.html", context)


@never_cache
@require_safe
def invitation(request: HttpRequest, table_id: UUID) -> HttpResponse:
    """The inside of the host's dialog."""
    visit = visits.look(owner(request), table_id)
    if not visit.hosting:
        raise visits.ForbiddenError("only the host has the link")
    found = invites.invitation(request, visit.invite) if visit.invite else None
    return render(request, "friends/invitation.html", {"invitation": found})


@never_cache
@require_safe
def sheet_page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    visit = visits.look(owner(request), table_id)
    if visit.table.bulletin:
        return redirect("tournaments:lobby", visit.table.bulletin.tournament)
    members, rows = visit.table.members, sheet(visit.table)
    context = _summary(visit.table) | {
        "visit": visit,
        "rows": [(row, members[row.member].portrait or likeness(row.bot)) for row in rows],
        "totals": {name: sum(getattr(row, name) for row in rows) for name in ("brought", "stack", "won")},
    }
    return render(request, "friends/sheet.html", context)


def _summary(table: LiveTable) -> dict[str, object]:
    seated = [one for _, one in sorted(table.seated.items())]
    return {
        "live": table,
        "host": table.members[table.host].name,
        "stakes": stakes_in_words(table.game, table.terms.stakes),
        "faces": [(one.name, one.portrait or likeness(one.bot)) for one in seated],
    }
