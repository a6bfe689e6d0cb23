"""A tournament's lobby: its standings, its structure, and what an entrant can ask of it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from sidepot.errors import InvalidError, SidepotError
from sidepot.play.news import ordinal
from sidepot.play.tournament import levels
from sidepot.play.tournament.presets import last_level
from sidepot.play.tournament.room import commands
from sidepot.play.tournament.room.bulletins import status_of
from sidepot.play.tournament.state import Entrant, TournamentState
from sidepot.play.tournament.structure import MOST_LEVELS
from sidepot.web.core.limits import quotas
from sidepot.web.core.live import room_time
from sidepot.web.core.portraits import likeness
from sidepot.web.core.refusals import sentence
from sidepot.web.people.accounts.access import owner
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import invites, visits
from sidepot.web.play.friends.bulletin import seconds_to
from sidepot.web.play.friends.models import Membership
from sidepot.web.play.tournaments import attendance, director
from sidepot.web.play.tournaments.attendance import Attendance
from sidepot.web.play.tournaments.pages.opening import to_seat

_PAGE, _NEWS_SHOWN, _SPARE_LEVELS = 50, 6, 2


@never_cache
@require_safe
def page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The page or, for its poll, what changes: nothing while it is as `seen`, so that a reader keeps their place."""
    polled = "HX-Request" in request.headers
    try:
        found = attendance.look(user := owner(request), tournament_id)
    except (Http404, visits.ForbiddenError):
        if polled:  # the host has removed them meanwhile, which the page will say
            return HttpResponseClientRefresh()
        raise
    tournament = found.tournament
    if polled and request.GET.get("seen") == str(tournament.version):
        return HttpResponse(status=204)
    if "seat" in request.GET:
        return to_seat(found)
    if polled and tournament.started and request.GET.get("stage", "").startswith("0"):
        return HttpResponseClientRedirect(to_seat(found)["Location"])
    if polled and request.GET.get("stage") != _stage(found):
        return HttpResponseClientRefresh()
    context = _standings(found, request.GET.get("page")) | _structure(tournament) | _state(found)
    if found.entrant and (found.entrant.place or found.entrant.resigned):
        context["reviews"] = _tables_played(user, found)
    if polled:
        return render(request, "tournaments/standings.html", context)
    if found.hosting and tournament.open_seats:
        context |= {"inviting": True, "invitation": found.invite and invites.invitation(request, found.invite)}
    return render(request, "tournaments/lobby.html", context)


@require_POST
def ask(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    user = owner(request)
    attendance.look(user, tournament_id)
    quotas.TABLE_COMMANDS.spend(request)
    try:
        command = _command(request)
        table_id = director.command(user, tournament_id, command)
    except SidepotError as refusal:
        messages.error(request, sentence(refusal))
        return redirect("tournaments:lobby", tournament_id)
    if table_id and isinstance(command, commands.StartNow | commands.ReEnter | commands.Watch):
        return redirect("friends:table", table_id)
    if not attendance.entrances_of(user).filter(tournament=tournament_id).exists():
        return redirect("tournaments:home")
    return redirect("tournaments:lobby", tournament_id)


def _command(request: HttpRequest) -> commands.TournamentCommand:
    if "invite" in request.POST:
        return commands.ChangeLink(request.POST["invite"] == "on")
    match request.POST.get("do", "").split():
        case ["start"]:
            return commands.StartNow()
        case ["pause" | "resume" as which]:
            return commands.PauseTournament(which == "pause")
        case ["re_enter"]:
            return commands.ReEnter()
        case ["resign"]:
            return commands.Resign()
        case ["watch" | "hurry" as which]:
            return commands.Watch(on=which == "watch")
        case ["watch" | "remove" as which, number] if number.isdecimal() and len(number) < 10:
            return commands.Watch(int(number)) if which == "watch" else commands.RemovePlayer(int(number))
    raise InvalidError("that is nothing that a tournament can be asked")


def _stage(found: Attendance) -> str:
    """What the parts of the page that are not polled depend on. It begins with 0 until the start."""
    tournament = found.tournament
    facts = (tournament.started, tournament.over, found.hosting, found.hosting and tournament.open_seats)
    return "".join(str(int(bool(fact))) for fact in facts)


def _state(found: Attendance) -> dict[str, Any]:
    tournament, entrant = found.tournament, found.entrant
    now = room_time.now() if tournament.started and not tournament.over else 0
    seconds = levels.seconds_left(tournament, now)
    return {
        "found": found,
        "tournament": tournament,
        "stage": _stage(found),
        "you": entrant and status_of(tournament, entrant),
        "level": tournament.structure.level(tournament.level).in_words(tournament.game).capitalize(),
        "minutes_left": seconds and -(-seconds // 60),
        "break_minutes": -(-(seconds_to(tournament.break_until, now) or 0) // 60),
        "only_bots_left": not any(one.stack and not one.resigned for one in tournament.people),
        "paying": any(one.prize for one in tournament.entrants),
        "average": tournament.average_stack,
        "news": [line.text for line in reversed(tournament.news[-_NEWS_SHOWN:])],
    }


def _standings(found: Attendance, page: str | None) -> dict[str, Any]:
    """The viewer's own row is on every page."""
    tournament = found.tournament
    order = sorted(tournament.entrants, key=lambda one: (one.place or 0, -one.stack))
    ranks: dict[int, int] = {}
    rows = [(one.place or ranks.setdefault(one.stack, rank), one) for rank, one in enumerate(order, 1)]
    shown = Paginator(rows, _PAGE).get_page(page)
    own = [row for row in rows if row[1] is found.entrant and row not in shown.object_list]
    return {"page": shown, "rows": [_row(found, *row) for row in sorted([*shown, *own], key=lambda row: row[0])]}


def _row(found: Attendance, rank: int, entrant: Entrant) -> dict[str, Any]:
    tournament, viewer = found.tournament, found.entrant
    may_watch = entrant.table in tournament.live if viewer is None else not viewer.stack
    return {
        "rank": rank,
        "entrant": entrant,
        "portrait": entrant.portrait or likeness(entrant.bot),
        "own": entrant is viewer,
        "may_watch": may_watch and not tournament.over,
        "may_remove": found.hosting and not (entrant.bot or entrant is viewer or entrant.removed or entrant.place),
    }


def _structure(tournament: TournamentState) -> dict[str, Any]:
    structure = tournament.structure
    last = max(last_level(structure, max(tournament.entries, tournament.capacity)), tournament.level) + _SPARE_LEVELS
    ladder = map(structure.level, range(1, min(last, MOST_LEVELS) + 1))
    return {
        "structure": structure,
        "levels": [
            (one.number, one.in_words(tournament.game).capitalize(), structure.has_break_after(one.number))
            for one in ladder
        ],
        "prizes": [(ordinal(place), prize) for place, prize in enumerate(tournament.prizes, 1)],
    }


def _tables_played(user: User, found: Attendance) -> list[tuple[int, UUID]]:
    """The number and id of each at which the viewer has finished a hand."""
    ids = Membership.objects.filter(user=user, table__tournament=found.id).values_list("table", flat=True)
    played = [visit for visit in visits.at_tables(user, list(ids)) if visit.member.hands]
    return sorted((visit.table.bulletin.table, visit.table_id) for visit in played if visit.table.bulletin)
