"""One round of betting: whose turn it is, what they may do, and what follows."""

from typing import NamedTuple, TypeVar

from sidepot.errors import IllegalError
from sidepot.rules.action import Action
from sidepot.rules.setup import Chips, Rules

Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def clockwise(seats: tuple[int, ...], first: int) -> tuple[int, ...]:
    return tuple([seat for seat in seats if seat >= first] + [seat for seat in seats if seat < first])


class Legal(NamedTuple):
    to_call: int
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    no_raise: str = ""  # the reason, where no raise is allowed

    @property
    def can_raise(self) -> bool:
        return self.min_raise_to is not None


class Round(NamedTuple):
    stacks: Chips  # behind
    bets: Chips
    live: tuple[int, ...]  # seats that have not folded
    queue: tuple[int, ...]  # seats still to act, in order
    price: int  # the bet to match
    counted: int  # the price after the last full bet or raise
    unit: int  # the size of a full raise
    full_bets: int
    faced: tuple[int | None, ...]  # the price that each seat last acted at
    aggressor: int | None

    @classmethod
    def open(cls, stacks: Chips, bets: Chips, live: tuple[int, ...], first: int, price: int, unit: int) -> "Round":
        queue = _still_to_act(clockwise(live, first), stacks, bets, live)
        return cls(stacks, bets, live, queue, price, price, unit, 1 if price else 0, (None,) * len(bets), None)

    def to_call(self, seat: int) -> int:
        price = self.price
        # A short big blind costs the full price, unless nobody is left who could match it.
        if price not in self.bets and not any(self.stacks[other] for other in self.live if other != seat):
            price = max(self.bets)
        return min(price - self.bets[seat], self.stacks[seat])

    def legal(self, rules: Rules, pot: int) -> Legal:
        """For the seat to act. `pot` includes the bets on the table."""
        seat, structure = self.queue[0], rules.game.structure
        to_call, all_in, faced = self.to_call(seat), self.stacks[seat] + self.bets[seat], self.faced[seat]
        if all_in <= self.price:
            return Legal(to_call, no_raise="a call takes every chip")
        if rules.max_raises is not None and self.full_bets > rules.max_raises:
            raises = f"{rules.max_raises} raise{'s' * (rules.max_raises != 1)}"
            return Legal(to_call, no_raise=f"the betting is capped at a bet and {raises}")
        if faced is not None and not structure.is_full(self.price - faced, self.unit):
            return Legal(to_call, no_raise="an all-in of less than a full raise does not reopen the betting")
        if not any(self.stacks[other] + self.bets[other] > self.price for other in self.live if other != seat):
            return Legal(to_call, no_raise="nobody else has chips to call a raise")
        least, most = structure.bounds(self.price, self.counted, self.unit, pot + to_call, all_in)
        return Legal(to_call, min(least, all_in), min(most, all_in))

    def play(self, action: Action, rules: Rules, pot: int) -> "Round":
        """The round after the seat to act has done this."""
        stacks, bets, live, (seat, *others), price, counted, unit, full_bets, faced, aggressor = self
        queue = tuple(others)
        if action.kind == "fold":
            live, chips = tuple([other for other in live if other != seat]), 0
        elif action.kind == "call":
            chips = self.to_call(seat)
        else:
            self.require_legal(action, self.legal(rules, pot))
            structure = rules.game.structure
            rise = action.to - (counted if structure.fixed_sizes else price)
            if structure.is_full(rise, unit):
                counted, full_bets, unit = action.to, full_bets + 1, unit if structure.fixed_sizes else rise
            chips, price, aggressor, queue = action.to - bets[seat], action.to, seat, clockwise(live, seat)[1:]
        if chips:
            stacks, bets = replaced(stacks, seat, stacks[seat] - chips), replaced(bets, seat, bets[seat] + chips)
        queue = _still_to_act(queue, stacks, bets, live)
        return Round(
            stacks, bets, live, queue, price, counted, unit, full_bets, replaced(faced, seat, price), aggressor
        )

    def require_legal(self, action: Action, legal: Legal) -> None:
        if action.kind in ("fold", "call"):
            return
        seat, to, (_, least, most, no_raise) = self.queue[0], action.to, legal
        if least is None or most is None:
            raise IllegalError(f"no raise is allowed: {no_raise}")
        if least <= to <= most:
            return
        wager, all_in = "raise is to" if self.price else "bet is", self.stacks[seat] + self.bets[seat]
        if to > all_in:
            raise IllegalError(f"there are too few chips: all-in is {all_in}")
        which = "only" if least == most else "smallest" if to < least else "largest"
        raise IllegalError(f"the {which} {wager} {least if to < least else most}")

    def closed(self) -> "Round":
        """The bets are gathered, less the part that nobody matched."""
        second, largest = sorted(self.bets)[-2:]
        seat, none = self.bets.index(largest), (0,) * len(self.bets)
        stacks = replaced(self.stacks, seat, self.stacks[seat] + largest - second)
        return Round(stacks, none, self.live, (), 0, 0, self.unit, 0, self.faced, self.aggressor)

    @property
    def contested(self) -> bool:
        """Can there be any more betting?"""
        return sum([self.stacks[seat] > 0 for seat in self.live]) > 1


def _still_to_act(queue: tuple[int, ...], stacks: Chips, bets: Chips, live: tuple[int, ...]) -> tuple[int, ...]:
    with_chips = [seat for seat in live if stacks[seat]]
    if len(live) < 2 or (len(with_chips) == 1 and bets[with_chips[0]] == max(bets)):
        return ()
    return queue if len(with_chips) == len(live) else tuple([seat for seat in queue if stacks[seat]])
