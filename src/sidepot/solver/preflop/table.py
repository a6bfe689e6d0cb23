"""A table to solve, as a person describes it: in big blinds."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Literal

from msgspec import Struct

from sidepot.errors import InvalidError, quoted
from sidepot.rules import Rules, Setup, State, find_game
from sidepot.rules.action import FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.terms import Terms
from sidepot.solver.icm import require_prizes

BIG_BLIND = 100  # chips
MAX_SEATS, MAX_STACK = 10, 300
_MOST_RAKE, _LARGEST_ANTE, _LARGEST_STRADDLE = 50, 10, 50


class PreflopTable(Struct, frozen=True, forbid_unknown_fields=True):
    """Made by `PreflopTable.of`. It is plain data, so it can be stored as JSON; `terms` checks it again."""

    game: str
    stacks: tuple[float, ...]  # in PHH order: from the small blind, or heads-up from the big blind
    ante: float = 0
    big_blind_ante: float = 0
    straddle: float = 0
    rake: float = 0  # percent of the pot
    rake_cap: float | None = None
    payouts: tuple[float, ...] = ()
    sizes: Literal["full", "shove"] = "full"

    @classmethod
    def of(
        cls,
        game: str = "nlhe",
        seats: int | None = None,
        stack: float | None = None,
        stacks: Sequence[float] | None = None,
        ante: float = 0,
        big_blind_ante: float = 0,
        straddle: float = 0,
        rake: float = 0,
        rake_cap: float | None = None,
        payouts: Sequence[float] | None = None,
        sizes: str = "full",
    ) -> "PreflopTable":
        if seats is not None:
            _require_seats(seats)
        if stacks is None:
            stacks = [100 if stack is None else stack] * (seats or 6)
        elif stack is not None:
            raise InvalidError("give one stack for all, or a stack for each seat, and not both")
        listed, prizes = _numbers(stacks, "the stacks"), _numbers(() if payouts is None else payouts, "the payouts")
        if seats not in (None, len(listed)):
            raise InvalidError(f"there are {seats} seats but {len(listed)} stacks")
        if sizes not in ("full", "shove"):
            raise InvalidError(f'the sizes are "full" or "shove", not {quoted(sizes)}')
        kind: Literal["full", "shove"] = "shove" if sizes == "shove" else "full"
        table = cls(find_game(game).key, listed, ante, big_blind_ante, straddle, rake, rake_cap, prizes, kind)
        table.check()
        return table

    def check(self) -> None:
        game = find_game(self.game)
        if game.hole_cards != 2:
            raise InvalidError(f"the solver plays only hold'em, not {self.game}")
        if self.sizes == "shove" and game.key != "nlhe":
            raise InvalidError(f"shove or fold is for no-limit hold'em, not {game.name.lower()}")
        _require_seats(len(self.stacks))
        for stack in self.stacks:
            _require_within(stack, 1, MAX_STACK, "a stack")
        _require_within(self.ante, 0, _LARGEST_ANTE, "the ante")
        _require_within(self.big_blind_ante, 0, _LARGEST_ANTE, "the big-blind ante")
        if self.straddle != 0:
            _require_within(self.straddle, 2, _LARGEST_STRADDLE, "a straddle")
            if len(self.stacks) < 3:
                raise InvalidError("a straddle needs three players or more")
        _require_within(self.rake, 0, _MOST_RAKE, "the rake", "percent")
        if self.rake_cap is not None:
            _require_within(self.rake_cap, 0, MAX_SEATS * MAX_STACK, "the rake's cap")
            if self.rake_cap and not self.rake:
                raise InvalidError("a cap on the rake needs a rake: give its percentage too")
        if self.payouts:
            require_prizes(self.payouts, len(self.stacks))
        if not self.openings():
            raise InvalidError("the blinds and antes leave nobody a decision to make")

    def terms(self) -> Terms:
        seats, game = len(self.stacks), find_game(self.game)
        small = BIG_BLIND if game.even_blinds else BIG_BLIND // 2
        blinds = [BIG_BLIND, small] if seats == 2 else [small, BIG_BLIND, _chips(self.straddle)] + [0] * (seats - 3)
        antes = [_chips(self.ante)] * seats
        antes[0 if seats == 2 else 1] += _chips(self.big_blind_ante)
        stacks, rules = tuple(map(_chips, self.stacks)), Rules.usual(game, BIG_BLIND)
        rake = Rake(self.rake, math.inf if self.rake_cap is None else _chips(self.rake_cap))
        setup = Setup(rules, stacks, tuple(blinds), tuple(antes), ("",) * seats)
        return Terms(setup, rake, self.payouts, shove=self.sizes == "shove")

    def openings(self) -> list[Round]:
        """The betting at each seat's turn, while all before it have folded."""
        rounds = [State.start(self.terms().setup).round]
        while rounds[-1].queue and rounds[-1].to_call(rounds[-1].queue[0]):
            rounds.append(rounds[-1].play(FOLD))
        return [round for round in rounds if round.queue]


def _chips(big_blinds: float) -> int:
    return round(BIG_BLIND * big_blinds)


def _numbers(numbers: Sequence[float], name: str) -> tuple[float, ...]:
    try:
        if not isinstance(numbers, str):
            return tuple(map(float, numbers))
    except (TypeError, ValueError, OverflowError):
        pass
    raise InvalidError(f"{name} are a list of numbers, not {quoted(numbers)}")


def _require_seats(seats: int) -> None:
    if type(seats) is not int or not 2 <= seats <= MAX_SEATS:
        raise InvalidError(f"a table has from 2 to {MAX_SEATS} seats, not {quoted(seats)}")


def _require_within(number: float, least: float, most: float, name: str, unit: str = "big blinds") -> None:
    if not (isinstance(number, Real) and least <= number <= most):
        shown = f"{number:g}" if isinstance(number, float) else number
        raise InvalidError(f"{name} is from {least} to {most:,} {unit}, not {quoted(shown)}")
