from typing import Any

from ninja import Field, Router, Schema

from sidepot.coach.leaks.naming import NamedLeak
from sidepot.rules import find_game
from sidepot.web.people.accounts.api import SignedRequest
from sidepot.web.study.progress.standing import PlayerProgress, bots_side

router = Router(tags=["statistics"])


class RateSchema(Schema):
    hands: int
    bb_per_100: float
    ci95: float | None = Field(description="The interval's half-width. Null with too few hands.")


class FigureSchema(Schema):
    name: str
    percent: float | None
    chances: int


class Line(Schema):
    position: str
    hands: int
    won: RateSchema | None
    deserved: RateSchema | None = Field(description="With the luck of all-ins taken out.")
    statistics: list[FigureSchema]


class LeakSchema(Schema):
    key: str
    title: str
    advice: str
    times: int
    loss_bb: float


class NamedLeakSchema(Schema):
    key: str
    title: str
    sentence: str
    chances: int
    errors: int
    yours: float = Field(description="The share of your chances in which you did it.")
    sound: float | None = Field(description="Sound play's share, with the same cards. Null for a leak of size.")
    cost_bb: float
    bb_per_100: float

    @staticmethod
    def resolve_key(leak: NamedLeak) -> str:
        return str(leak.key)


class ReadsSchema(Schema):
    exploits: int = Field(description="Unsound choices that clearly worked against the bots.")
    missed: int = Field(description="Sound choices where the bots clearly called for another.")


class BotResult(Schema):
    bot: str
    overall: RateSchema | None
    heads_up: RateSchema | None
    league: RateSchema | None = Field(description="The bot's own rating against other bots.")


class Statistics(Schema):
    game: str
    total: Line
    positions: list[Line]
    value_lost: RateSchema | None
    named_leaks: list[NamedLeakSchema] = Field(description="By situation, the costliest first.")
    leaks: list[LeakSchema] = Field(description="The three costliest kinds of mistake.")
    reads: ReadsSchema
    against: list[BotResult]


@router.get("/statistics", response=Statistics)
def statistics(request: SignedRequest, game: str = "", source: str = "") -> dict[str, Any]:
    """Your progress in one game: by default the one that you have played most."""
    standing = PlayerProgress(request.auth.pk, game, source)
    total, positions = standing.lines()
    return {
        "game": standing.game.key,
        "total": total,
        "positions": positions,
        "value_lost": standing.series().value_lost,
        "named_leaks": standing.named_leaks(),
        "leaks": standing.leaks(),
        "reads": standing.reads(),
        "against": standing.records(),
    }


@router.get("/statistics/bots", response=list[BotResult])
def bots(request: SignedRequest, game: str = "nlhe") -> object:
    """What each bot has won from everyone in the room."""
    return bots_side(find_game(game).key)
