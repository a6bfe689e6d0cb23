"""Games as data. The engine walks a game's steps and never asks for its name."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from sidepot.cards.ranking import ANY_FIVE, Ranking
from sidepot.errors import InvalidError, quoted
from sidepot.rules.structures import LIMIT, NO_LIMIT, Structure


class Phase(Enum):
    HOLE = "hole"
    BOARD = "board"
    BET = "bet"
    SHOWDOWN = "showdown"
    OVER = "over"


class Step(NamedTuple):
    phase: Phase
    street: int  # the betting round that this step leads to, or is
    cards: int = 0
    big_bets: bool = False  # in limit games


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    name: str
    phh_code: str
    streets: tuple[str, ...]
    steps: tuple[Step, ...]
    structure: Structure
    ranking: Ranking = ANY_FIVE
    max_seats: int = 10

    @cached_property
    def hole_cards(self) -> int:
        return sum(step.cards for step in self.steps if step.phase is Phase.HOLE)

    @cached_property
    def board_cards(self) -> int:
        return sum(step.cards for step in self.steps if step.phase is Phase.BOARD)


_BOARD_STREETS = ("preflop", "flop", "turn", "river")


def _with_board(hole_cards: int) -> tuple[Step, ...]:
    return (
        Step(Phase.HOLE, 0, cards=hole_cards),
        Step(Phase.BET, 0),
        Step(Phase.BOARD, 1, cards=3),
        Step(Phase.BET, 1),
        Step(Phase.BOARD, 2, cards=1),
        Step(Phase.BET, 2, big_bets=True),
        Step(Phase.BOARD, 3, cards=1),
        Step(Phase.BET, 3, big_bets=True),
    )


GAMES = {
    game.key: game
    for game in (
        Game("nlhe", "No-limit hold'em", "NT", _BOARD_STREETS, _with_board(2), NO_LIMIT),
        Game("lhe", "Limit hold'em", "FT", _BOARD_STREETS, _with_board(2), LIMIT),
    )
}


def find_game(key: str) -> Game:
    if (game := GAMES.get(key.strip().lower())) is None:
        raise InvalidError(f"there is no game {quoted(key)}: choose from {', '.join(GAMES)}")
    return game
