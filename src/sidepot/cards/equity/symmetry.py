"""Renamings of the suits that leave a spot as it is. Of all boards or deals that they mix up, one does for all."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, Masks, Weights, index_of
from sidepot.kernels.jit import inline, kernel

Order: TypeAlias = tuple[int, ...]  # the new name of each suit
Orders: TypeAlias = NDArray[np.int64]

NO_SYMMETRY: Orders = np.arange(4).reshape(1, 4)
# The identity, then the swaps of two suits: they rule out the most, soonest.
_ORDERS = sorted(permutations(range(4)), key=lambda order: sum(new != old for old, new in enumerate(order)))


def symmetries(fixed: Sequence[int], ranges: Sequence[Weights]) -> list[Order]:
    """Those that keep each of these masks, and each range."""
    suits = [tuple(mask >> shift & 0xFFFF for mask in fixed) for shift in (0, 16, 32, 48)]
    orders = [order for order in _ORDERS[1:] if [suits[suit] for suit in order] == suits]
    kept = (order for order in orders if all(np.array_equal(hands[renamed_holdings(order)], hands) for hands in ranges))
    return [_ORDERS[0], *kept]


@cache
def renamed_holdings(order: Order) -> NDArray[np.intp]:
    """The row that each holding moves to."""
    return index_of(renamed_cards(order)[HOLDINGS].astype(np.uint8))


def renamed_cards(order: Order) -> NDArray[np.intp]:
    return np.asarray(np.repeat(order, 13) * 13 + np.arange(52) % 13)


def unfolded(sums: NDArray[np.float64], orders: Sequence[Order]) -> NDArray[np.float64]:
    """Sums by holding (the last axis) over folded boards, as they would be over all boards."""
    return sums if len(orders) == 1 else np.mean([sums[..., renamed_holdings(order)] for order in orders], axis=0)


@inline
def renamed(cards: int, orders: Orders, which: int) -> int:
    moved = 0
    for suit in range(4):
        moved |= (cards >> 16 * suit & 0xFFFF) << (16 * orders[which, suit] & 63)
    return moved


@kernel
def list_runouts(gone: int, cards: int, orders: Orders) -> tuple[Masks, Weights]:
    """One of each kind of set of this many cards, with the number of sets that it stands for."""
    deck = BIT[(BIT & gone) == 0]
    size = 1
    for nth in range(cards):
        size = size * (len(deck) - nth) // (nth + 1)
    masks = np.empty(size, np.int64)
    counts = np.empty(size)
    found = 0
    picks, mask = np.arange(cards + 1), deck[:cards].sum()
    picks[cards] = 99
    for _ in range(size):
        same = 1
        for which in range(1, len(orders)):
            other = renamed(mask, orders, which)
            if other < mask:
                break
            same += other == mask
        else:
            masks[found], counts[found] = mask, len(orders) // same
            found += 1
        # The next set: the lowest card that can move up does, and those under it start again.
        for nth in range(cards):
            moves = picks[nth] + 1 < picks[nth + 1]
            new = min(picks[nth] + 1, len(deck) - 1) if moves else nth
            mask += deck[new] - deck[picks[nth]]
            picks[nth] = new
            if moves:
                break
    return masks[:found], counts[:found]
