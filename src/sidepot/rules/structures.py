"""Betting structures: how large a bet may be, and what counts as a full one."""

from abc import ABC, abstractmethod


class Structure(ABC):
    """`unit` is the street's smallest bet or, where bets are not `limited`, its last full bet or raise."""

    limited = False  # bets are counted in big blinds, whatever the pot and the earlier bets
    fixed_sizes = False  # there is one size, which doubles on the later streets
    steps: tuple[int, ...] = ()  # where there is a list of sizes to choose from, in units
    usual_max_raises: int | None = None

    @abstractmethod
    def bounds(self, price: int, counted: int, unit: int, pot_after_call: int, all_in: int) -> tuple[int, int]:
        """The least and the most to raise to, stack aside. `counted` is the price after the last full bet."""

    def is_full(self, rise: int, unit: int) -> bool:
        """Does a rise of this much count as a bet, and reopen the betting?"""
        return rise >= unit


class NoLimit(Structure):
    def bounds(self, price: int, counted: int, unit: int, pot_after_call: int, all_in: int) -> tuple[int, int]:
        return price + unit, all_in


class PotLimit(Structure):
    def bounds(self, price: int, counted: int, unit: int, pot_after_call: int, all_in: int) -> tuple[int, int]:
        return price + unit, price + max(pot_after_call, unit)


class Limit(Structure):
    limited = fixed_sizes = True
    usual_max_raises = 3

    def bounds(self, price: int, counted: int, unit: int, pot_after_call: int, all_in: int) -> tuple[int, int]:
        # An all-in of under half a bet is completed, not raised.
        return counted + unit, counted + unit

    def is_full(self, rise: int, unit: int) -> bool:
        return 2 * rise >= unit


class SpreadLimit(Structure):
    limited = True
    steps = (1, 2, 5, 10)
    usual_max_raises = 3

    def bounds(self, price: int, counted: int, unit: int, pot_after_call: int, all_in: int) -> tuple[int, int]:
        return price + self.steps[0] * unit, price + self.steps[-1] * unit


NO_LIMIT = NoLimit()
POT_LIMIT = PotLimit()
LIMIT = Limit()
SPREAD_LIMIT = SpreadLimit()
