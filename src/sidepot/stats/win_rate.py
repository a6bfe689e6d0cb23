"""A win rate in big blinds per 100 hands, with its 95% interval."""

import math
from typing import NamedTuple

from sidepot.stats.hud import ENOUGH
from sidepot.stats.intervals import half_width

# A few big pots outweigh all the rest. Over 30 hands of no-limit a "95%" interval holds three times in four.
HANDS_FOR_AN_INTERVAL = 500


class Rate(NamedTuple):
    hands: int
    bb_per_100: float
    ci95: float | None  # the interval's half-width, once there are enough hands

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.ci95 is not None and abs(self.bb_per_100) > self.ci95


def rate(hands: float, total: float, squares: float) -> Rate | None:
    """From the sum of each hand's big blinds, and the sum of their squares. None without a hand."""
    if not (count := round(hands)):
        return None
    mean = total / count
    error = half_width((squares - total * mean) / (count - 1) / count, count) if count >= ENOUGH else math.inf
    return Rate(count, 100 * mean, 100 * error if error < math.inf else None)


def win_rate(hands: float, total: float, squares: float) -> Rate | None:
    """A person's: with an interval only once it can be trusted."""
    found = rate(hands, total, squares)
    return found._replace(ci95=None) if found and found.hands < HANDS_FOR_AN_INTERVAL else found
