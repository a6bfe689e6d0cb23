"""What is fixed before a tournament starts: its game, stacks, levels, breaks, entry and payouts."""

from functools import lru_cache
from itertools import pairwise
from math import isclose

from msgspec import Struct

from sidepot.errors import InvalidError
from sidepot.play.news import stakes_in_words
from sidepot.rules import Game, Stakes, find_game
from sidepot.rules.setup import require_seats

MOST_ENTRANTS = 500
MOST_CHIPS = 10**7  # in a starting stack or a buy-in
MOST_RE_ENTRIES = 10
MOST_LEVELS = 100  # of late entry, or between breaks. All later levels are like this one, and have no break
LONGEST_LEVEL = 1000  # hands or minutes
LONGEST_BREAK = 120  # minutes
USUAL_DEPTH = 50  # big blinds in a starting stack
_FULL_TABLE = 9

# Big blinds that are easy to count. The last is more than all the chips that can be in play.
LADDER = (2, 4, 6, 10, *(step * 10**power for power in range(10) for step in (20, 30, 40, 60, 80, 100, 150)))


class Level(Struct, frozen=True):
    number: int  # from 1
    stakes: Stakes
    big_blind_ante: int

    def in_words(self, game: Game) -> str:
        """Such as "blinds 50/100, ante 100"."""
        return stakes_in_words(game, self.stakes) + f", ante {self.big_blind_ante:,}" * bool(self.big_blind_ante)


class TournamentStructure(Struct, frozen=True):
    """A level lasts `level_hands` or `level_minutes`: give one."""

    game: str = "nlhe"
    seats: int = _FULL_TABLE  # at each table
    stack: int = 1500
    buy_in: int = 100
    level_hands: int | None = None
    level_minutes: float | None = None
    big_blind: int | None = None  # at the first level. None is about a fiftieth of the stack
    ante_from: int | None = None  # the level from which the big blind antes as much again, for the whole table
    break_every: int = 0  # levels
    break_minutes: float = 5
    late_levels: int = 0  # during which players may still enter, and re-enter
    re_entries: int = 0  # for each player
    payouts: tuple[float, ...] | None = None  # percentages, from first place down. None suits the number of players

    def __post_init__(self) -> None:
        game = find_game(self.game)
        require_seats(game, self.seats)
        if (self.level_hands is None) == (self.level_minutes is None):
            raise InvalidError("a level lasts either some hands or some minutes: give one of the two")
        if not 1 <= (self.level_hands or self.level_minutes or 0) <= LONGEST_LEVEL:
            raise InvalidError(f"a level lasts 1 to {LONGEST_LEVEL:,} hands or minutes")
        _require("a starting stack", self.stack, 1, MOST_CHIPS)
        _require("a buy-in", self.buy_in, 1, MOST_CHIPS)
        _require("the first big blind", self.big_blind, 1, self.stack)
        _require("the first level with an ante", self.ante_from, 1, MOST_LEVELS)
        _require("the number of levels between breaks", self.break_every, 0, MOST_LEVELS)
        _require("the number of minutes in a break", self.break_minutes, 0, LONGEST_BREAK)
        _require("the number of levels of late entry", self.late_levels, 0, MOST_LEVELS)
        _require("the number of re-entries", self.re_entries, 0, MOST_RE_ENTRIES)
        if self.ante_from and not has_big_blind_ante(game):
            raise InvalidError(f"{game.name} has no big-blind ante")
        if self.re_entries and not self.late_levels:
            raise InvalidError("re-entry lasts as long as late entry: give that at least one level")
        if self.payouts is not None:
            _require_payouts(self.payouts)

    def level(self, number: int) -> Level:
        usual = max(chips for chips in LADDER if chips <= max(self.stack // USUAL_DEPTH, LADDER[0]))
        ladder = _ladder_from(self.big_blind or usual)
        big_blind = ladder[min(number, len(ladder)) - 1]
        antes = self.ante_from is not None and number >= self.ante_from
        return Level(number, Stakes(big_blind // 2, big_blind), big_blind * antes)

    def has_break_after(self, level: int) -> bool:
        return bool(self.break_every and self.break_minutes) and level <= MOST_LEVELS and level % self.break_every == 0


def usual_seats(game: Game) -> int:
    return min(game.max_seats, _FULL_TABLE)


def has_big_blind_ante(game: Game) -> bool:
    return game.blinds and not game.structure.limited


@lru_cache(maxsize=64)
def _ladder_from(big_blind: int) -> tuple[int, ...]:
    return (big_blind, *(chips for chips in LADDER if chips > big_blind))


def _require(what: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise InvalidError(f"{what} is {least:,} to {most:,}, not {value:,}")


def _require_payouts(payouts: tuple[float, ...]) -> None:
    if not 1 <= len(payouts) <= MOST_ENTRANTS or not all(0 < share <= 100 for share in payouts):
        raise InvalidError(f"payouts are 1 to {MOST_ENTRANTS} percentages, each above 0 and at most 100")
    if not isclose(sum(payouts), 100, abs_tol=0.011):
        raise InvalidError(f"payouts are percentages, which add up to 100, not {sum(payouts):g}")
    if any(lower > higher for higher, lower in pairwise(payouts)):
        raise InvalidError("payouts run from first place down, and no place gets more than the one above it")
