"""What the API takes and gives. All of it is built from one chair's scene, which holds no hidden card."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field, StrictInt

from sidepot.bots import DEFAULT_LINEUP
from sidepot.errors import InvalidError
from sidepot.play import Scene, scene
from sidepot.play.scene import POSITION_NAMES
from sidepot.rules import Action
from sidepot.web.table.games import Place
from sidepot.web.table.portraits import portrait


class NewTable(BaseModel):
    game: str = "nlhe"
    bots: list[str] = Field(default=list(DEFAULT_LINEUP), description="Clockwise from your left. Repeats are allowed.")


class Version(BaseModel):
    version: StrictInt = Field(description="Of the table that you are answering.")


class Move(Version):
    action: Literal["fold", "call", "raise"] = Field(description="A check is a call, and a bet is a raise.")
    to: StrictInt | None = Field(default=None, description="For a raise: your total for this street.")

    def as_action(self) -> Action:
        if self.action != "raise":
            return Action(self.action)
        if self.to is None:
            raise InvalidError('a raise needs "to", your total for this street')
        return Action.raise_to(self.to)


class Refusal(BaseModel):
    detail: str


class Seat(BaseModel):
    name: str
    bot: str | None
    position: str
    stack: int
    bet: int
    folded: bool
    cards: list[str] | None


class Legal(BaseModel):
    kind: str
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


@dataclass(frozen=True)
class Display:
    """What the page needs beyond the API's table. It is no part of the API, and changes with the page."""

    scene: Scene
    portraits: list[str]
    positions: dict[str, str]


class Table(BaseModel):
    id: UUID
    version: int
    game: str
    hand: int
    hand_over: bool
    game_over: bool
    big_blind: int
    seat: int = Field(description="Your index in `seats`.")
    button: int = Field(description="An index in `seats`.")
    pot: int = Field(description="Includes the bets on the table, and is 0 once paid out.")
    board: list[str]
    seats: list[Seat] = Field(description="Clockwise, in the same order for the whole game.")
    legal: Legal | None


class PageTable(Table):
    display: Display


def describe(place: Place, for_page: bool) -> Table:
    seen = scene(place.sitting, place.chair)
    now = seen.frames[-1]
    seats = [
        Seat(
            name=chair.name,
            bot=chair.bot,
            position=chair.position,
            stack=held.stack,
            bet=held.bet,
            folded=held.folded,
            cards=list(held.cards) if held.cards and "??" not in held.cards else None,
        )
        for chair, held in zip(seen.chairs, now.places, strict=True)
    ]
    table = Table(
        id=place.table_id,
        version=place.version,
        game=seen.game,
        hand=seen.hand_number,
        hand_over=seen.hand_over,
        game_over=seen.game_over,
        big_blind=seen.big_blind,
        seat=seen.chair,
        button=seen.button,
        pot=now.pot,
        board=list(now.board),
        seats=seats,
        legal=Legal.model_validate(seen.legal, from_attributes=True) if seen.legal else None,
    )
    if not for_page:
        return table
    portraits = [portrait(chair.bot) for chair in seen.chairs]
    return PageTable(**dict(table), display=Display(seen, portraits, POSITION_NAMES))
