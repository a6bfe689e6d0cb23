"""One round of betting: whose turn it is, what they may do, and what follows."""

from bisect import bisect_left
from math import isnan
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sidepot.errors import IllegalError, InvalidError
from sidepot.rules.action import Action, Question
from sidepot.rules.setup import Chips, Rules

Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    copy = [*items]
    copy[seat] = item
    return tuple(copy)


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def clockwise(seats: tuple[int, ...], first: int) -> tuple[int, ...]:
    place = bisect_left(seats, first)
    return seats[place:] + seats[:place]


class Legal(Struct, frozen=True):
    to_call: int
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    no_raise: str = ""  # the reason, where no raise is allowed
    kind: Question = "bet"
    sizes: Chips = ()  # at spread limit, the only totals that a raise may be to, smallest first

    @property
    def can_raise(self) -> bool:
        return self.min_raise_to is not None

    def raise_near(self, total: float) -> Action:
        if self.min_raise_to is None or self.max_raise_to is None:
            return Action.call()
        if isnan(total := min(max(total, self.min_raise_to), self.max_raise_to)):
            raise InvalidError("a bet is a number of chips, not nan")
        if self.sizes:
            return Action("raise", min(self.sizes, key=lambda size: abs(size - total)))
        return Action("raise", int(total + 0.5))


class Round(Struct, frozen=True):
    rules: Rules
    pot: int  # includes the bets on the table
    stacks: Chips  # behind
    bets: Chips
    live: tuple[int, ...]  # seats that have not folded
    active: tuple[int, ...]  # live seats that still have chips
    faced: tuple[int | None, ...]  # the price that each seat last acted at
    queue: tuple[int, ...] = ()  # seats still to act, in order
    price: int = 0  # the bet to match
    counted: int = 0  # the price after the last full bet or raise
    unit: int = 0  # the size of a full raise
    full_bets: int = 0
    aggressor: int | None = None

    def opened(self, first: int, unit: int, price: int = 0) -> "Round":
        """A new street's betting. `price` is the big blind, where there is one."""
        round = replace(
            self,
            faced=(None,) * len(self.bets),
            queue=clockwise(self.active, first),
            price=price,
            counted=price,
            unit=unit,
            full_bets=1 if price else 0,
            aggressor=None,
        )
        return round if self.contested else round._uncontested()

    @property
    def contested(self) -> bool:
        """Can there be any more betting?"""
        return len(self.active) > 1

    def to_call(self, seat: int) -> int:
        # A short big blind costs the full price, unless nobody is left who could match it.
        owed = (self.price if len(self.active) > 1 else max(self.bets)) - self.bets[seat]
        return owed if owed < self.stacks[seat] else self.stacks[seat]

    def legal(self) -> Legal:
        """For the seat to act."""
        seat, price, cap, structure = self.queue[0], self.price, self.rules.max_raises, self.rules.game.structure
        to_call, all_in, faced = self.to_call(seat), self.stacks[seat] + self.bets[seat], self.faced[seat]
        if all_in <= price:
            return Legal(to_call, no_raise="a call takes every chip")
        if cap is not None and self.full_bets > cap:
            return Legal(to_call, no_raise=f"the betting is capped at a bet and {cap} raise{'s' * (cap != 1)}")
        if faced is not None and not structure.is_full(price - faced, self.unit):
            return Legal(to_call, no_raise="an all-in of less than a full raise does not reopen the betting")
        for other in self.active:
            if other != seat and self.stacks[other] + self.bets[other] > price:
                least, most = structure.bounds(price, self.counted, self.unit, self.pot + to_call, all_in)
                if structure.steps:
                    sizes = tuple({min(price + step * self.unit, all_in): None for step in structure.steps})
                    return Legal(to_call, sizes[0], sizes[-1], sizes=sizes)
                return Legal(to_call, least if least < all_in else all_in, most if most < all_in else all_in)
        return Legal(to_call, no_raise="nobody else has chips to call a raise")

    def require_legal(self, action: Action, legal: Legal) -> None:
        if action.kind != "raise":
            return
        seat, to, least, most = self.queue[0], action.to, legal.min_raise_to, legal.max_raise_to
        if least is None or most is None:
            raise IllegalError(f"no raise is allowed: {legal.no_raise}")
        if least <= to <= most and (not legal.sizes or to in legal.sizes):
            return
        wager, all_in = "raise is to" if self.price else "bet is", self.stacks[seat] + self.bets[seat]
        if to > all_in:
            raise IllegalError(f"there are too few chips: all-in is {all_in}")
        if len(legal.sizes) > 1:
            raise IllegalError(f"a {wager} {', '.join(map(str, legal.sizes[:-1]))} or {most}")
        which = "only" if least == most else "smallest" if to < least else "largest"
        raise IllegalError(f"the {which} {wager} {least if to < least else most}")

    def play(self, action: Action) -> "Round":
        """The round after the seat to act has done this."""
        seat = self.queue[0]
        if action.kind == "fold":
            round = replace(
                self, live=without(self.live, seat), active=without(self.active, seat), queue=self.queue[1:]
            )
        elif action.kind == "call":
            round = self._paid(seat, self.to_call(seat))
        elif action.kind != "raise":
            raise IllegalError("it is time to bet")
        else:
            self.require_legal(action, self.legal())
            round = self._raised(seat, action.to)._paid(seat, action.to - self.bets[seat])
        return round if len(round.active) > 1 else round._uncontested()

    def _raised(self, seat: int, to: int) -> "Round":
        structure = self.rules.game.structure
        round = replace(self, price=to, aggressor=seat, queue=clockwise(self.active, seat))
        rise = to - (self.counted if structure.fixed_sizes else self.price)
        if not structure.is_full(rise, self.unit):
            return round
        unit = self.unit if structure.limited else rise
        return replace(round, counted=to, unit=unit, full_bets=self.full_bets + 1)

    def _paid(self, seat: int, chips: int) -> "Round":
        stacks, bets, faced = [*self.stacks], [*self.bets], [*self.faced]
        stacks[seat] -= chips
        bets[seat] += chips
        faced[seat] = self.price
        return replace(
            self,
            pot=self.pot + chips,
            stacks=tuple(stacks),
            bets=tuple(bets),
            faced=tuple(faced),
            active=self.active if stacks[seat] else without(self.active, seat),
            queue=self.queue[1:],
        )

    def _uncontested(self) -> "Round":
        """The last player with chips acts only where there is something to call."""
        owes = len(self.live) > 1 and self.queue and self.to_call(self.queue[0])
        return self if owes else replace(self, queue=())

    def closed(self) -> "Round":
        """The bets are gathered, less the part that nobody matched."""
        round = replace(self, bets=(0,) * len(self.bets), price=0, counted=0, full_bets=0)
        second, largest = sorted(self.bets)[-2:]
        if largest == second:
            return round
        seat, back = self.bets.index(largest), largest - second
        return replace(round, pot=self.pot - back, stacks=replaced(self.stacks, seat, self.stacks[seat] + back))
