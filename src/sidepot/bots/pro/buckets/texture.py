"""A board's texture: its holdings in a few dozen buckets of like hands, and how the buckets fare against each other."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.buckets.matchups import BUCKETS, SHIFT, Floats, Keys, bucket_matchups
from sidepot.cards.holdings import Holdings, Weights

Numbers: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


class TextureBuckets(NamedTuple):
    """Buckets run from the strongest down. A range is a weight for each holding of the game's field."""

    buckets: Numbers  # of the field's holdings
    possible: Flags  # those that the board doesn't rule out
    edge: Floats  # between buckets: equity less a half
    implied: Floats  # between buckets: the share of later bets that the row wins
    standing: Weights  # by bucket: the share of all holdings that are weaker
    drawing: Flags  # by bucket
    locate: Callable[[Holdings], Numbers]  # the bucket of any holding

    def gathered(self, weights: Weights) -> Weights:
        """A range by bucket, with a sum of 1."""
        sums = np.bincount(self.buckets, weights * self.possible, BUCKETS)
        return np.asarray(sums / sums.sum())


def sorted_keys(values: NDArray[np.int32], possible: Flags) -> Keys:
    """From a row of hand values for each runout."""
    keys = np.where(possible, values, -1).astype(np.int64) << SHIFT | np.arange(values.shape[1])
    keys.sort(axis=1)
    return keys


class Grouping:
    """Sorts hands into kinds, and each kind into levels of power, which are finest among the strongest."""

    def __init__(self, power: Weights, kinds: Numbers, levels: tuple[int, ...], taper: float = 2.0) -> None:
        marks, cuts = self._marks(power, kinds), []
        for kind, count in enumerate(levels):
            if len(own := np.sort(marks[kinds == kind])):
                cuts.append(own[((1 - (1 - np.arange(count) / count) ** taper) * len(own)).astype(int)])
        self._cuts = np.unique(np.concatenate(cuts))
        places = np.searchsorted(self._cuts, marks, side="right") - 1
        order = np.argsort(-np.bincount(places, power) / np.bincount(places), kind="stable")
        self._buckets = np.argsort(order)
        self.kinds = np.zeros(BUCKETS, np.intp)
        self.kinds[: len(order)] = self._cuts[order] // 2
        # A hand from outside may be under every level of its kind, or of a kind that the field lacks.
        self._lowest = np.minimum(np.searchsorted(self._cuts, 2 * np.arange(len(levels))), len(order) - 1)

    @staticmethod
    def _marks(power: Weights, kinds: Numbers) -> Weights:
        return np.asarray(power + 2 * kinds)  # power is from 0 to 1

    def buckets(self, power: Weights, kinds: Numbers) -> Numbers:
        places = np.searchsorted(self._cuts, self._marks(power, kinds), side="right") - 1
        return np.asarray(self._buckets[np.maximum(places, self._lowest[kinds])])


def texture_from(
    keys: Keys, buckets: Numbers, possible: Flags, drawing: Flags, locate: Callable[[Holdings], Numbers]
) -> TextureBuckets:
    shares = np.bincount(buckets[possible], minlength=BUCKETS) / possible.sum()
    standing = 1 - shares.cumsum() + shares / 2
    edge, implied = bucket_matchups(keys, buckets)
    return TextureBuckets(buckets, possible, edge, implied, standing, drawing, locate)
