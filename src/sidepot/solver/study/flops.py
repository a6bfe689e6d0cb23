"""The flops that differ to a pair of ranges, and the chance of each once both players have their cards."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Card, Cards, mask_of
from sidepot.cards.equity.symmetry import Order, renamed_cards, symmetries
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import INDEX, MASKS, Weights
from sidepot.errors import IllegalError

ALL_FLOPS = 22_100
_TOO_RARE = 1e-8  # deals of full weight. The solver takes fewer for none, and rounding can leave some


class DistinctFlops(NamedTuple):
    """One of each set of flops that differ only by suits which the ranges treat alike: 1,755 if they name none."""

    cards: NDArray[np.intp]  # by flop, the highest card first
    counts: NDArray[np.intp]  # of the real flops that each stands for
    chances: Weights  # they add up to 1
    orders: tuple[Order, ...]  # the renamings of the suits that change neither range

    def flop(self, index: int) -> Cards:
        return tuple(map(Card, self.cards[index].tolist()))


def distinct_flops(oop: Weights, ip: Weights) -> DistinctFlops:
    """It leaves out a flop that can't come, as three aces can't when a player is sure to hold two."""
    for place, weights in (("out of", oop), ("in", ip)):
        if not weights.any():
            raise IllegalError(f"the range {place} position has no hands")
    orders = tuple(symmetries([], [oop, ip]))
    cards, counts = _up_to_suits(orders)
    deals = _deals(cards, oop / oop.max(), ip / ip.max())
    possible = deals > _TOO_RARE
    if not possible.any():
        raise IllegalError("the two ranges can't both be dealt: every hand of one shares a card with the other's")
    chances = (counts * deals)[possible]
    return DistinctFlops(cards[possible], counts[possible], chances / chances.sum(), orders)


def before_the_flop(weights: Weights, flop: Cards) -> Weights:
    """A range that was read on one flop lacks the holdings with its cards. They get the weight of their like."""
    blocked = MASKS & mask_of(flop) != 0
    if weights[blocked].any():
        return weights
    least = np.full(CELL.max() + 1, np.inf)
    np.minimum.at(least, CELL[~blocked], weights[~blocked])
    return np.where(blocked & np.isfinite(least[CELL]), least[CELL], weights)


@cache
def _up_to_suits(orders: tuple[Order, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each set is named by its member with the highest suits on the highest cards."""
    flops = np.array(list(combinations(range(52), 3)))
    highest = np.zeros(ALL_FLOPS, np.intp)
    for order in orders:
        suits, ranks = np.divmod(renamed_cards(order)[flops], 13)
        keys = np.sort(4 * ranks + suits, axis=1) @ [1, 52, 52 * 52]
        highest = np.maximum(highest, keys)
    keys, counts = np.unique(highest, return_counts=True)
    ranks, suits = np.divmod(np.column_stack(np.unravel_index(keys, (52, 52, 52))), 4)
    return 13 * suits + ranks, counts


def _deals(flops: NDArray[np.intp], first: Weights, second: Weights) -> Weights:
    """By flop: the weight of the pairs of holdings that share no card with it or with each other."""
    mine, theirs, same = (_by_card(flops, weights) for weights in (first, second, first * second))
    every_pair = mine.sum(axis=1) * theirs.sum(axis=1) / 4
    sharing_a_card = (mine * theirs).sum(axis=1) - same.sum(axis=1) / 2  # a holding shares both with itself
    return np.asarray(every_pair - sharing_a_card)


def _by_card(flops: NDArray[np.intp], weights: Weights) -> Weights:
    """By flop and card: the weight of the holdings with that card which the flop leaves."""
    by_two_cards = np.where(INDEX >= 0, weights[INDEX], 0)
    left = np.tile(by_two_cards.sum(axis=1), (len(flops), 1))
    for cards in flops.T:
        left -= by_two_cards[cards]
    np.put_along_axis(left, flops, 0, axis=1)
    return left
