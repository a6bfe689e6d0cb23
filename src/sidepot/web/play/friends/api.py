"""The routes that only shared tables have. Those that all tables have are in `web/play/api.py`."""

from typing import Annotated, get_args
from uuid import UUID

import msgspec
from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, RootModel, StrictBool, with_config

from sidepot.errors import InvalidError
from sidepot.play.live import host, players
from sidepot.play.live.sheet import SheetRow, sheet
from sidepot.play.live.table import HouseRules, Rebuys
from sidepot.rules import find_game
from sidepot.web.core.limits import quotas
from sidepot.web.core.live import room_time
from sidepot.web.people.accounts.api import SignedRequest, is_program
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import tables, visits
from sidepot.web.play.friends.answers import SharedTableSchema, describe
from sidepot.web.play.friends.visits import Visit
from sidepot.web.play.table.practice import usual_stack
from sidepot.web.play.table.schemas import Body, NewTable

router = Router(tags=["friends"])

_Command = Annotated[
    players.ActAhead
    | players.Sit
    | players.Leave
    | players.SitOut
    | players.TopUp
    | players.Prefer
    | players.ShowCards
    | players.Say
    | players.SetPace
    | players.SkipAhead
    | host.Pause
    | host.ChangeTerms
    | host.SeatBot
    | host.Remove
    | host.Mute
    | host.HandOver
    | host.End
    | host.ChangeInvite,
    Field(discriminator="do"),
]


for _kind in get_args(get_args(_Command)[0]):
    with_config(Body.model_config)(_kind)  # a mistyped key is refused, as in any body


class Command(RootModel[_Command]):
    """`do` says which."""


class Joining(Body):
    name: str = Field(max_length=200)
    watch: StrictBool = Field(default=False, description="Take no seat.")


class Sheet(BaseModel):
    rows: list[SheetRow]


def answer(request: SignedRequest, visit: Visit) -> HttpResponse:
    table = describe(visit, room_time.now(), for_page="display" in request.GET)
    return HttpResponse(msgspec.json.encode(table), "application/json")


def open_table(user: User, body: NewTable) -> Visit:
    game, stakes, bots = find_game(body.game), body.as_stakes(), body.bots or []
    if (chairs := 1 + len(bots) + body.open_seats) > game.max_seats:
        raise InvalidError(f"{game.name} seats {game.max_seats}, and you, the bots and the open seats make {chairs}")
    stacks = body.as_stacks(len(bots) + 1)
    time_bank = body.clock if body.time_bank is None else body.time_bank
    buy_in = max(stacks) if stacks else usual_stack(stakes.big_blind)
    rebuys: Rebuys = "everyone" if body.rebuys else "nobody"
    terms = HouseRules(game.key, chairs, stakes, buy_in, body.clock, time_bank, body.pause, rebuys, body.study)
    return tables.open_table(user, body.name, terms, bots, stacks)


@router.post("/tables/{uuid:table_id}/commands", response=SharedTableSchema)
def command(request: SignedRequest, table_id: UUID, body: Command) -> HttpResponse:
    """At a table with friends: all that you can do besides taking your turn."""
    (quotas.CHAT if isinstance(body.root, players.Say) else quotas.TABLE_COMMANDS).spend(request)
    return answer(request, tables.command(request.auth, table_id, body.root, by_program=is_program(request)))


@router.get("/tables/{uuid:table_id}/sheet", response=Sheet)
def read_sheet(request: SignedRequest, table_id: UUID) -> Sheet:
    """At a table with friends: what each player brought, has and won, over the finished hands."""
    return Sheet(rows=sheet(visits.look(request.auth, table_id).table))
