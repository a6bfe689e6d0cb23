"""The routes of tournaments. Their tables have those of any table with friends."""

from typing import Annotated, get_args
from uuid import UUID

import msgspec
from django.http import Http404, HttpResponse
from ninja import Router
from pydantic import Field, RootModel, StrictFloat, StrictInt, with_config

from sidepot.play.live.host import LONGEST_CLOCK
from sidepot.play.live.players import LONGEST_PAUSE
from sidepot.play.tournament.room import commands
from sidepot.play.tournament.state import Hosting
from sidepot.play.tournament.structure import MOST_ENTRANTS, TournamentStructure, usual_seats
from sidepot.rules import find_game
from sidepot.web.core.limits import quotas
from sidepot.web.core.live import room_time
from sidepot.web.people.accounts.api import SignedRequest, is_program
from sidepot.web.play.table.schemas import Body
from sidepot.web.play.tournaments import attendance, director
from sidepot.web.play.tournaments.answers import TournamentSchema, describe
from sidepot.web.play.tournaments.attendance import Attendance
from sidepot.web.play.tournaments.director import USUAL_CLOCK, USUAL_PAUSE
from sidepot.web.play.tournaments.lineups import field_of

router = Router(tags=["tournaments"])

_USUAL_LEVEL = 10  # hands

_Command = Annotated[
    commands.StartNow
    | commands.PauseTournament
    | commands.ReEnter
    | commands.Resign
    | commands.Watch
    | commands.RemovePlayer
    | commands.ChangeLink,
    Field(discriminator="do"),
]

for _kind in get_args(get_args(_Command)[0]):
    with_config(Body.model_config)(_kind)


class TournamentRequest(RootModel[_Command]):
    """`do` says which."""


class NewTournament(Body):
    game: str = "nlhe"
    seats: StrictInt | None = Field(
        default=None, description="At each table. By default nine, or all that the game has."
    )
    bots: list[str] | None = Field(
        default=None,
        max_length=MOST_ENTRANTS,
        description="Repeats are allowed. By default enough to fill one table, or with open seats none.",
    )
    open_seats: Annotated[StrictInt, Field(ge=0, le=MOST_ENTRANTS)] = Field(
        default=0, description="For friends. It starts once they are all taken, or when you say."
    )
    name: str | None = Field(default=None, max_length=200, description="What the others call you.")
    buy_in: StrictInt = Field(default=100, description="In play chips, which come from no bankroll.")
    stack: StrictInt = 1500
    big_blind: StrictInt | None = Field(
        default=None, description="The first. By default a fiftieth of the stack or so."
    )
    level_hands: StrictInt | None = Field(default=None, description=f"By default {_USUAL_LEVEL}.")
    level_minutes: StrictFloat | None = Field(default=None, description="In place of `level_hands`.")
    ante_from: StrictInt | None = Field(default=None, description="The first level with a big-blind ante.")
    break_every: StrictInt = Field(default=0, description="Levels between breaks. With 0 there are none.")
    break_minutes: StrictFloat = 5
    late_levels: StrictInt = Field(default=0, description="For so many levels, open seats can still be taken.")
    re_entries: StrictInt = Field(default=0, description="For each player, during those levels. Bots use theirs.")
    payouts: list[StrictFloat] | None = Field(
        default=None, description="Percentages of the buy-ins, from first place down. By default they suit the field."
    )
    clock: Annotated[StrictInt, Field(ge=1, le=LONGEST_CLOCK)] | None = Field(
        default=None, description=f"Seconds for each turn. By default {USUAL_CLOCK}, or with no open seats no limit."
    )
    time_bank: Annotated[StrictInt, Field(ge=0, le=LONGEST_CLOCK)] | None = Field(
        default=None, description="Each person's seconds in reserve. By default as many as the clock's."
    )
    pause: Annotated[StrictFloat, Field(ge=0, le=LONGEST_PAUSE)] | None = Field(
        default=None, description=f"Seconds between hands. By default {USUAL_PAUSE}, or with no open seats 0."
    )

    def as_structure(self) -> TournamentStructure:
        game = find_game(self.game)
        plain = self.model_dump(include=set(TournamentStructure.__struct_fields__))
        plain["game"], plain["seats"] = game.key, usual_seats(game) if self.seats is None else self.seats
        plain["payouts"] = None if self.payouts is None else tuple(self.payouts)
        if self.level_hands is None and self.level_minutes is None:
            plain["level_hands"] = _USUAL_LEVEL
        return TournamentStructure(**plain)

    def as_hosting(self) -> Hosting:
        clock = self.clock or USUAL_CLOCK * bool(self.open_seats)
        pause = USUAL_PAUSE * bool(self.open_seats) if self.pause is None else self.pause
        return Hosting(clock=clock, time_bank=clock if self.time_bank is None else self.time_bank, pause=pause)


def answer(found: Attendance, watching: UUID | None = None) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(describe(found, room_time.now(), watching)), "application/json")


@router.post("/tournaments", response=TournamentSchema)
def open_tournament(request: SignedRequest, body: NewTournament) -> HttpResponse:
    """Enter a new tournament, as its host. With no open seats it starts at once, and waits for you at each turn."""
    structure, bots = body.as_structure(), body.bots
    if bots is None:
        bots = [] if body.open_seats else field_of("locals", find_game(body.game), structure.seats - 1)
    name = ("Host" if body.open_seats else "You") if body.name is None else body.name
    quotas.ENTRANTS.spend(request, 1 + len(bots))
    return answer(director.open_tournament(request.auth, name, structure, bots, body.open_seats, body.as_hosting()))


@router.get("/tournaments/{uuid:tournament_id}", response=TournamentSchema)
def look(request: SignedRequest, tournament_id: UUID) -> HttpResponse:
    """The standings, and the table at which you now play."""
    return answer(attendance.look(request.auth, tournament_id, by_program=is_program(request)))


@router.post("/tournaments/{uuid:tournament_id}/commands", response={200: TournamentSchema, 204: None})
def command(request: SignedRequest, tournament_id: UUID, body: TournamentRequest) -> HttpResponse:
    """All that you can ask of a tournament. To one who has just left it before its start, the answer is 204."""
    quotas.TABLE_COMMANDS.spend(request)
    table_id = director.command(request.auth, tournament_id, body.root, by_program=is_program(request))
    try:
        return answer(attendance.look(request.auth, tournament_id), table_id)
    except Http404:
        return HttpResponse(status=204)
