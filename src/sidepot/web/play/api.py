"""The routes that every table has. A table of several people is `friends`'s, and any other is `table`'s."""

from uuid import UUID

import msgspec
from django.http import HttpResponse
from ninja import Router

from sidepot.bots import usual_lineup
from sidepot.errors import InvalidError
from sidepot.play.live.players import TakeTurn
from sidepot.rules import find_game
from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts.api import SignedRequest, is_program
from sidepot.web.play.friends import api as friends
from sidepot.web.play.friends import invites, tables, visits
from sidepot.web.play.friends.answers import SharedTableSchema
from sidepot.web.play.friends.models import is_shared
from sidepot.web.play.table import games
from sidepot.web.play.table.answers import TableSchema, describe
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.play.table.practice import open_practice
from sidepot.web.play.table.schemas import Move, NewTable, NextHand
from sidepot.web.play.tournaments import api as tournaments
from sidepot.web.play.tournaments import attendance, director
from sidepot.web.play.tournaments.answers import TournamentSchema

EitherTable = SharedTableSchema | TableSchema

router = Router(tags=["tables"])
router.add_router("", friends.router)
router.add_router("", tournaments.router)


def _answer(request: SignedRequest, place: SeatedGame) -> HttpResponse:
    table = describe(place, for_page="display" in request.GET)
    return HttpResponse(msgspec.json.encode(table), "application/json")


@router.post("/tables", response=EitherTable)
def open_table(request: SignedRequest, body: NewTable) -> HttpResponse:
    """Sit down against bots. The first hand is dealt, and played up to your turn.

    With `open_seats` it is a table for friends, as `/invites/{code}` gives it, and waits for you to post to `/hands`.
    """
    quotas.TABLES.spend(request)
    if body.open_seats:
        return friends.answer(request, friends.open_table(request.auth, body))
    body.require_one_person()
    game = find_game(body.game)
    bots = usual_lineup(game) if body.bots is None else body.bots
    stacks = body.as_stacks(len(bots) + 1)
    return _answer(request, open_practice(request.auth, game, bots, body.as_stakes(), stacks, body.rebuys))


@router.post("/invites/{code}", response=SharedTableSchema | TournamentSchema, tags=["friends"])
def join(request: SignedRequest, code: str, body: friends.Joining) -> HttpResponse:
    """Take a seat at the table or in the tournament that has this code, or watch it."""
    with invites.guessing(request):
        if attendance.is_for_tournament(code):
            return tournaments.answer(director.join(request.auth, code, body.name, watch=body.watch))
        return friends.answer(request, tables.join(request.auth, code, body.name, watch=body.watch))


@router.get("/tables/{uuid:table_id}", response=EitherTable)
def look(request: SignedRequest, table_id: UUID) -> HttpResponse:
    """The table as your seat sees it. One with friends is as `/invites/{code}` gives it."""
    if is_shared(table_id):
        return friends.answer(request, visits.look(request.auth, table_id, by_program=is_program(request)))
    return _answer(request, games.look(request.auth, table_id, by_program=is_program(request)))


@router.post("/tables/{uuid:table_id}/actions", response=EitherTable)
def act(request: SignedRequest, table_id: UUID, body: Move) -> HttpResponse:
    """Take your turn. The answer comes once the bots have taken theirs, or with friends at once."""
    if is_shared(table_id):
        turn = TakeTurn(body.version, body.as_action())
        return friends.answer(request, tables.command(request.auth, table_id, turn, by_program=is_program(request)))
    place = games.act(request.auth, table_id, body.version, body.as_action(), by_program=is_program(request))
    return _answer(request, place)


@router.post("/tables/{uuid:table_id}/hands", response=EitherTable)
def deal(request: SignedRequest, table_id: UUID, body: NextHand) -> HttpResponse:
    """Deal the next hand, once this one is over. With friends the host deals the first, and the others follow."""
    if is_shared(table_id):
        if body.bots is not None:
            raise InvalidError('with friends, bots are changed by the commands "seat_bot" and "remove"')
        return friends.answer(request, tables.start(request.auth, table_id, body.version))
    place = games.deal(request.auth, table_id, body.version, body.bots, by_program=is_program(request))
    return _answer(request, place)
