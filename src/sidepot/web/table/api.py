from uuid import UUID

from django.http import HttpResponse
from ninja import Router

from sidepot.web.accounts.api import SignedRequest
from sidepot.web.table import games
from sidepot.web.table.schemas import Move, NewTable, Refusal, Table, Version, describe

router = Router(tags=["tables"])

_WRITE = {200: Table, 404: Refusal, 409: Refusal, 422: Refusal}


def _answer(request: SignedRequest, place: games.Place) -> HttpResponse:
    table = describe(place, for_page="display" in request.GET)
    return HttpResponse(table.model_dump_json(), "application/json", headers={"Cache-Control": "no-store"})


@router.post("/tables", response={200: Table, 422: Refusal})
def open_table(request: SignedRequest, body: NewTable) -> HttpResponse:
    """Sit down against bots. The first hand is dealt, and played up to your turn."""
    return _answer(request, games.open_table(request.auth, body.game, body.bots))


@router.get("/tables/{uuid:table_id}", response={200: Table, 404: Refusal})
def look(request: SignedRequest, table_id: UUID) -> HttpResponse:
    """The table as your seat sees it."""
    return _answer(request, games.look(request.auth, table_id))


@router.post("/tables/{uuid:table_id}/actions", response=_WRITE)
def act(request: SignedRequest, table_id: UUID, body: Move) -> HttpResponse:
    """Take your turn. The answer comes once the bots have taken theirs."""
    return _answer(request, games.act(request.auth, table_id, body.version, body.as_action()))


@router.post("/tables/{uuid:table_id}/hands", response=_WRITE)
def deal(request: SignedRequest, table_id: UUID, body: Version) -> HttpResponse:
    """Deal the next hand, once this one is over."""
    return _answer(request, games.deal(request.auth, table_id, body.version))
