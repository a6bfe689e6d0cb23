from uuid import UUID

import msgspec
from django.http import HttpResponse
from ninja import Router

from sidepot.bots import usual_lineup
from sidepot.rules import find_game
from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.play.table import games
from sidepot.web.play.table.answers import TableSchema, describe
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.play.table.practice import open_practice
from sidepot.web.play.table.schemas import Move, NewTable, NextHand

router = Router(tags=["tables"])


def _answer(request: SignedRequest, place: SeatedGame) -> HttpResponse:
    table = describe(place, for_page="display" in request.GET)
    return HttpResponse(msgspec.json.encode(table), "application/json")


def _is_program(request: SignedRequest) -> bool:
    return str(request.META.get("HTTP_AUTHORIZATION", "")).lower().startswith("bearer")


@router.post("/tables", response=TableSchema)
def open_table(request: SignedRequest, body: NewTable) -> HttpResponse:
    """Sit down against bots. The first hand is dealt, and played up to your turn."""
    quotas.TABLES.spend(request)
    game = find_game(body.game)
    bots = usual_lineup(game) if body.bots is None else body.bots
    stacks = body.as_stacks(len(bots) + 1)
    return _answer(request, open_practice(request.auth, game, bots, body.as_stakes(), stacks, body.rebuys))


@router.get("/tables/{uuid:table_id}", response=TableSchema)
def look(request: SignedRequest, table_id: UUID) -> HttpResponse:
    """The table as your seat sees it."""
    return _answer(request, games.look(request.auth, table_id, by_program=_is_program(request)))


@router.post("/tables/{uuid:table_id}/actions", response=TableSchema)
def act(request: SignedRequest, table_id: UUID, body: Move) -> HttpResponse:
    """Take your turn. The answer comes once the bots have taken theirs."""
    place = games.act(request.auth, table_id, body.version, body.as_action(), by_program=_is_program(request))
    return _answer(request, place)


@router.post("/tables/{uuid:table_id}/hands", response=TableSchema)
def deal(request: SignedRequest, table_id: UUID, body: NextHand) -> HttpResponse:
    """Deal the next hand, once this one is over."""
    place = games.deal(request.auth, table_id, body.version, body.bots, by_program=_is_program(request))
    return _answer(request, place)
