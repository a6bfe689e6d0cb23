"""What is fixed before the first card: the rules, the stacks, the forced bets and any prizes."""

from dataclasses import dataclass
from typing import TypeAlias

from sidepot.errors import IllegalError
from sidepot.rules.games import Game

Chips: TypeAlias = tuple[int, ...]  # an amount for each seat

MAX_CHIPS = 10**14  # ten such stacks are still exact in a browser's numbers
MAX_FIELD = 1000  # players at a tournament's other tables


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    min_bet: int
    big_bet: int  # on a limit game's later streets
    max_raises: int | None  # after the street's bet; before the flop the big blind is the bet
    faces: bool = False

    def __post_init__(self) -> None:
        if min(self.min_bet, self.big_bet) < 1:
            raise IllegalError("the smallest bet must be at least one chip")
        if self.min_bet % 1 or self.big_bet % 1:
            raise IllegalError("bets are in whole chips")
        if self.max_raises is not None and self.max_raises < 0:
            raise IllegalError("the cap on raises can't be below zero")

    @classmethod
    def usual(cls, game: Game, big_blind: int) -> "Rules":
        structure = game.structure
        return cls(game, big_blind, big_blind * (2 if structure.fixed_sizes else 1), structure.usual_max_raises)


@dataclass(frozen=True, slots=True)
class Setup:
    """Seats run clockwise from the button's left, so heads-up the big blind is seat 0."""

    rules: Rules
    stacks: Chips
    blinds: Chips  # straddles too; the first to act sits left of the largest
    antes: Chips  # any dead money, such as a dead blind
    players: tuple[str, ...]
    posts: Chips = ()  # live blinds from newcomers, which don't move the first action
    trim_antes: bool = False  # a player short of the ante wins only that much from each of the others
    rake: int = 0
    runs: int = 1  # boards dealt once nobody can bet
    people: tuple[int, ...] = ()  # seats that show their faces before the others
    pot_rakes: Chips = ()  # what each pot pays of the rake, the main pot first, where that is not in proportion
    prizes: tuple[float, ...] = ()  # of a tournament: those still to be paid, from first place down
    field: Chips = ()  # the stacks at its other tables

    def __post_init__(self) -> None:
        seats = len(self.stacks)
        require_seats(self.rules.game, seats)
        lists = {
            "blinds": self.blinds,
            "antes": self.antes,
            "players": self.players,
            "posts": self.posts or self.stacks,
        }
        for name, entries in lists.items():
            if len(entries) != seats:
                raise IllegalError(f"there are {seats} stacks but {len(entries)} {name}")
        if min(self.stacks) < 1:
            raise IllegalError(f"p{self.stacks.index(min(self.stacks)) + 1} has no chips")
        if min(*self.blinds, *self.antes, *self.posts, self.rake) < 0:
            raise IllegalError("blinds, antes and rake can't be below zero")
        amounts = (*self.stacks, *self.blinds, *self.antes, *self.posts)
        if max(amounts) > MAX_CHIPS:
            raise IllegalError(f"no stack or forced bet can be over {MAX_CHIPS:,} chips")
        if type(sum(amounts, self.rake)) is not int and any(chips % 1 for chips in (*amounts, self.rake)):
            raise IllegalError("stacks, forced bets and rake are in whole chips")
        if self.pot_rakes and (sum(self.pot_rakes) != self.rake or min(self.pot_rakes) < 0):
            raise IllegalError(f"what the pots pay must add up to the rake of {self.rake}")
        if not 1 <= self.runs <= 4:
            raise IllegalError("a board can be run one to four times")
        if self.prizes or self.field:
            _require_tournament(self.prizes, self.field)

    @property
    def first_to_act(self) -> int:
        """In the first betting round."""
        largest = max(self.blinds)
        if not largest:
            return 0
        if len(self.blinds) == 2 and self.blinds[0] == largest:
            return 1
        return -self.blinds[::-1].index(largest) % len(self.blinds)


def require_seats(game: Game, seats: int) -> None:
    if not 2 <= seats <= game.max_seats:
        raise IllegalError(f"{game.name} seats 2 to {game.max_seats} players, not {seats}")


def _require_tournament(prizes: tuple[float, ...], field: Chips) -> None:
    if not all(0 <= prize <= MAX_CHIPS for prize in prizes):
        raise IllegalError(f"a prize is a number from 0 to {MAX_CHIPS:,}")
    if list(prizes) != sorted(prizes, reverse=True):
        raise IllegalError("prizes go from first place down, and none can be larger than the one before")
    if len(field) > MAX_FIELD:
        raise IllegalError(f"at most {MAX_FIELD:,} players can be at other tables, not {len(field):,}")
    if field and not 1 <= min(field) <= max(field) <= MAX_CHIPS:
        raise IllegalError(f"a stack at another table is from 1 to {MAX_CHIPS:,} chips")
