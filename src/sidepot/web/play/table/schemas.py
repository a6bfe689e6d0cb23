"""What the API takes, and how it refuses."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt

from sidepot.errors import InvalidError
from sidepot.play.live.host import LONGEST_CLOCK
from sidepot.play.live.players import LONGEST_PAUSE
from sidepot.rules import Action, Stakes, find_game
from sidepot.rules.action import FACES
from sidepot.web.play.table.practice import MOST_CHIPS, MOST_RAISES

Chips = Annotated[StrictInt, Field(ge=0, le=MOST_CHIPS)]
SomeChips = Annotated[StrictInt, Field(ge=1, le=MOST_CHIPS)]
_Value = TypeVar("_Value")


class Body(BaseModel):
    # A mistyped key must not quietly give another game than the one asked for.
    model_config = ConfigDict(extra="forbid")


class NewTable(Body):
    game: str = "nlhe"
    bots: list[str] | None = Field(default=None, description="Clockwise from your left. Repeats are allowed.")
    small_blind: Chips | None = Field(default=None, description="By default half the big blind. In spread, all of it.")
    big_blind: SomeChips | None = Field(default=None, description="By default twice the small blind, or 100.")
    ante: Chips = Field(default=0, description="In a game without blinds, 0 stands for half the smallest bet.")
    faces: StrictBool | None = Field(default=None, description="Whether players show faces. By default only in draw.")
    max_raises: Annotated[StrictInt, Field(ge=0, le=MOST_RAISES)] | None = Field(
        default=None, description="In each betting round. By default three at limit and spread, and otherwise no cap."
    )
    stack: SomeChips | None = Field(
        default=None, description="Everyone's. By default 100 big blinds, within the limit."
    )
    stacks: list[SomeChips] | None = Field(default=None, description="In place of `stack`: yours, then each bot's.")
    rebuys: StrictBool = Field(default=False, description="A cash game: whoever loses a stack buys it again.")
    open_seats: Annotated[StrictInt, Field(ge=0, le=9)] = Field(
        default=0, description="For friends. With any, there are no bots but those that you name."
    )
    name: str = Field(default="Host", max_length=200, description="With open seats: what the others call you.")
    clock: Annotated[StrictInt, Field(ge=1, le=LONGEST_CLOCK)] = Field(
        default=30, description="With open seats: the seconds for each turn."
    )
    time_bank: Annotated[StrictInt, Field(ge=0, le=LONGEST_CLOCK)] | None = Field(
        default=None,
        description="With open seats: each person's seconds in reserve. By default as many as the clock's.",
    )
    pause: Annotated[StrictFloat, Field(ge=0, le=LONGEST_PAUSE)] = Field(
        default=4, description="With open seats: the seconds between hands. A bot waits a fifth of it."
    )
    study: StrictBool = Field(default=False, description="With open seats: the coach may advise anyone during a hand.")

    def require_one_person(self) -> None:
        if given := sorted(self.model_fields_set & {"name", "clock", "time_bank", "pause", "study"}):
            raise InvalidError(f'"{given[0]}" is for a table with friends: give "open_seats" too')

    def as_stakes(self) -> Stakes:
        ratio = 1 if find_game(self.game).even_blinds else 2
        big_blind = self.big_blind or min(MOST_CHIPS, ratio * (self.small_blind or 0)) or Stakes().big_blind
        small_blind = big_blind // ratio if self.small_blind is None else self.small_blind
        return Stakes(small_blind, big_blind, self.ante, self.max_raises, faces=self.faces)

    def as_stacks(self, chairs: int) -> list[int] | None:
        if self.stack is None:
            return self.stacks
        if self.stacks is not None:
            raise InvalidError('give "stack" or "stacks", not both')
        return [self.stack] * chairs


class Version(Body):
    version: StrictInt = Field(description="Of the table that you are answering.")


class NextHand(Version):
    bots: list[str] | None = Field(
        default=None, max_length=9, description="One for each bot's seat. A newcomer takes over that seat's chips."
    )


class Move(Version):
    action: Literal["fold", "call", "raise", "discard", "face"] = Field(
        description="A check is a call, and a bet is a raise."
    )
    to: StrictInt | None = Field(default=None, description="For a raise: your total for this street.")
    cards: list[str] | str | None = Field(
        default=None, max_length=52, description="For a discard: the cards to throw away. An empty list stands pat."
    )
    face: str | None = Field(default=None, description=f"For a face: one of {', '.join(FACES)}.")

    def as_action(self) -> Action:
        match self.action:
            case "raise":
                return Action.raise_to(_needed(self.to, 'a raise needs "to", your total for this street'))
            case "discard":
                return Action.discard(_needed(self.cards, 'a discard needs "cards": send [] to stand pat'))
            case "face":
                return Action.face(_needed(self.face, f'a face needs "face": one of {", ".join(FACES)}'))
        return Action(self.action)


def _needed(value: _Value | None, refusal: str) -> _Value:
    if value is None:
        raise InvalidError(refusal)
    return value


class Refusal(BaseModel):
    detail: str
