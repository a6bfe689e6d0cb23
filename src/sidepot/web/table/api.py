from uuid import UUID

from django.http import HttpResponse
from ninja import Router
from ninja.errors import HttpError

from sidepot.bots import usual_lineup
from sidepot.rules import find_game
from sidepot.web.accounts.api import SignedRequest
from sidepot.web.limits import quotas
from sidepot.web.table import games
from sidepot.web.table.practice import open_practice
from sidepot.web.table.schemas import Move, NewTable, NextHand, Table, describe

router = Router(tags=["tables"])


def _answer(request: SignedRequest, place: games.Place) -> HttpResponse:
    table = describe(place, for_page="display" in request.GET)
    return HttpResponse(table.model_dump_json(), "application/json")


def _keep_programs_from_ranked(request: SignedRequest, table_id: UUID) -> None:
    has_token = request.headers.get("Authorization", "").lower().startswith("bearer")
    if has_token and games.is_ranked(request.auth, table_id):
        raise HttpError(403, "ranked games are played in the browser only")


@router.post("/tables", response=Table)
def open_table(request: SignedRequest, body: NewTable) -> HttpResponse:
    """Sit down against bots. The first hand is dealt, and played up to your turn."""
    quotas.TABLES.spend(request)
    game = find_game(body.game)
    bots = usual_lineup(game) if body.bots is None else body.bots
    stacks = body.as_stacks(len(bots) + 1)
    return _answer(request, open_practice(request.auth, game, bots, body.as_stakes(), stacks, body.rebuys))


@router.get("/tables/{uuid:table_id}", response=Table)
def look(request: SignedRequest, table_id: UUID) -> HttpResponse:
    """The table as your seat sees it."""
    _keep_programs_from_ranked(request, table_id)
    return _answer(request, games.look(request.auth, table_id))


@router.post("/tables/{uuid:table_id}/actions", response=Table)
def act(request: SignedRequest, table_id: UUID, body: Move) -> HttpResponse:
    """Take your turn. The answer comes once the bots have taken theirs."""
    _keep_programs_from_ranked(request, table_id)
    return _answer(request, games.act(request.auth, table_id, body.version, body.as_action()))


@router.post("/tables/{uuid:table_id}/hands", response=Table)
def deal(request: SignedRequest, table_id: UUID, body: NextHand) -> HttpResponse:
    """Deal the next hand, once this one is over."""
    _keep_programs_from_ranked(request, table_id)
    return _answer(request, games.deal(request.auth, table_id, body.version, body.bots))
