"""Games as data. The engine walks a game's steps and never asks for its name."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple, SupportsIndex

from sidepot.cards.ranking import ANY_FIVE, FIVE_IN_HAND, TWO_AND_THREE, Ranking
from sidepot.errors import InvalidError, quoted
from sidepot.rules.structures import LIMIT, NO_LIMIT, POT_LIMIT, SPREAD_LIMIT, Structure


class Phase(Enum):
    HOLE = "hole"
    BOARD = "board"
    BET = "bet"
    DISCARD = "discard"
    FACE = "face"  # passed over where faces are off
    SHOWDOWN = "showdown"
    OVER = "over"


class Step(NamedTuple):
    phase: Phase
    street: int  # the betting round that this step leads to, or is
    cards: int = 0  # to deal; none in a deal of hole cards replaces the discards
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
    blinds: bool = True  # without them, everyone antes
    faces: bool = False  # by default, at a table
    even_blinds: bool = False  # a table's small blind is as large as its big one

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Games are equal only to themselves, so a pickle or a copy of one is the same game."""
        return (find_game, (self.key,)) if GAMES.get(self.key) is self else super().__reduce_ex__(protocol)

    @cached_property
    def hole_cards(self) -> int:
        return sum(step.cards for step in self.steps if step.phase is Phase.HOLE)

    @cached_property
    def draws(self) -> bool:
        return any(step.phase is Phase.DISCARD for step in self.steps)

    @cached_property
    def board_cards(self) -> int:
        return sum(step.cards for step in self.steps if step.phase is Phase.BOARD)


_BOARD_STREETS = ("preflop", "flop", "turn", "river")


def _with_board(hole_cards: int) -> tuple[Step, ...]:
    return (
        Step(Phase.HOLE, 0, cards=hole_cards),
        Step(Phase.FACE, 0),
        Step(Phase.BET, 0),
        Step(Phase.BOARD, 1, cards=3),
        Step(Phase.BET, 1),
        Step(Phase.BOARD, 2, cards=1),
        Step(Phase.BET, 2, big_bets=True),
        Step(Phase.BOARD, 3, cards=1),
        Step(Phase.BET, 3, big_bets=True),
    )


_ONE_DRAW = (
    Step(Phase.HOLE, 0, cards=5),
    Step(Phase.FACE, 0),
    Step(Phase.BET, 0),
    Step(Phase.DISCARD, 1),
    Step(Phase.HOLE, 1),
    Step(Phase.FACE, 1),
    Step(Phase.BET, 1),
)

# PT, ST and N5D are our own codes: PHH has none for those games.
GAMES = {
    game.key: game
    for game in (
        Game("nlhe", "No-limit hold'em", "NT", _BOARD_STREETS, _with_board(2), NO_LIMIT),
        Game("lhe", "Limit hold'em", "FT", _BOARD_STREETS, _with_board(2), LIMIT),
        Game("plhe", "Pot-limit hold'em", "PT", _BOARD_STREETS, _with_board(2), POT_LIMIT),
        Game("spread", "Spread-limit hold'em", "ST", _BOARD_STREETS, _with_board(2), SPREAD_LIMIT, even_blinds=True),
        Game("plo", "Pot-limit Omaha", "PO", _BOARD_STREETS, _with_board(4), POT_LIMIT, TWO_AND_THREE, max_seats=9),
        Game(
            "draw",
            "Five-card draw",
            "N5D",
            ("deal", "draw"),
            _ONE_DRAW,
            NO_LIMIT,
            FIVE_IN_HAND,
            max_seats=6,
            blinds=False,
            faces=True,
        ),
    )
}


def find_game(key: str) -> Game:
    if (game := GAMES.get(str(key).strip().lower())) is None:
        raise InvalidError(f"there is no game {quoted(key)}: choose from {', '.join(GAMES)}")
    return game
