"""The card abstraction. A board has a texture, and within it each holding has one of 128 buckets.

Before the flop the buckets are the 169 starting hands. On the flop and turn they are clusters of like profiles. On the
river they are levels of strength.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.equity.symmetry import renamed
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.grid import CELL
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import HOLDINGS, MASKS, Masks, index_of
from sidepot.kernels.floats import filled, larger, load, smaller, store
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.leaves import Floats

Buckets = NDArray[np.uint8]

BUCKETS, FEATURES = 128, 16
WIDTHS, TEXTURES = (176, BUCKETS, BUCKETS, BUCKETS), (1, 8, 4, 1)  # by street
_TAPER = 0.7  # under 1, levels of strength are finer near the top
_PRESENT = 1.5  # the weight in a profile of how good the hand is now
_KNOTS = np.arange(FEATURES, dtype=np.float32)
_ORDERS = np.array(list(permutations(range(4))))
_RENAMED = np.array([index_of(order[HOLDINGS // 13] * 13 + HOLDINGS % 13) for order in _ORDERS], np.int16)
_STARTING = CELL.astype(np.uint8)


class Sorter(NamedTuple):
    """Boards are listed once for all their renamings of the suits."""

    flops: Masks
    by_flop: Buckets
    centres: Floats  # on the turn: by texture, feature and bucket
    turns: Masks  # may be empty: nothing is then remembered
    by_turn: Buckets  # filled in as boards come
    known: NDArray[np.bool_]


@kernel
def texture(board: int, street: int) -> int:
    c, d, h, s = board & 0x1FFF, board >> 16 & 0x1FFF, board >> 32 & 0x1FFF, board >> 48
    ranks, paired = c | d | h | s, (c & d) | (h & s) | ((c | d) & (h | s))
    flushy = max(_count(c), _count(d), _count(h), _count(s)) > 2
    if street != 1:
        return int(flushy) + 2 * int(paired > 0) if street == 2 else 0
    if flushy or paired:
        return 0 if flushy else 1 if ranks >> 10 else 2
    if ranks >> 10:  # queen-high or better
        return 3 if ranks >> 12 else 4 if ranks < 32 * (ranks & -ranks) else 5
    return 6 if ranks >> 8 else 7


@inline
def _count(ranks: int) -> int:
    count = 0
    while ranks:
        ranks, count = ranks & ranks - 1, count + 1
    return count


@kernel
def _levels(board: int, cards: int) -> Floats:
    """Each holding's strength from 0 to 1, stretched at the top. 0 where the board blocks it."""
    places, beats = percentiles(board, cards)
    stretched, levels = 1 - (1 - beats) ** _TAPER, np.zeros(len(MASKS), np.float32)
    for holding in range(len(MASKS)):
        if places[holding] >= 0:
            levels[holding] = stretched[places[holding]]
    return levels


@kernel
def profiles(board: int, cards: int) -> Floats:
    """By holding: how often it ends above each of 15 levels of strength, and last how strong it is now."""
    sums, unseen = np.zeros((len(MASKS), FEATURES), np.float32), BIT[(BIT & board) == 0]
    knots = load(_KNOTS, 0, FEATURES)
    for first in range(len(unseen)):
        for second in range(first + 1, len(unseen)) if cards == 3 else range(first, first + 1):
            levels = _levels(board | unseen[first] | unseen[second], 5)
            for holding in range(len(MASKS)):
                above = smaller(larger(filled(levels[holding], FEATURES) * (FEATURES - 1) - knots, 0), 1)
                store(sums, holding * FEATURES, load(sums, holding * FEATURES, FEATURES) + above)
    sums /= 1081 if cards == 3 else 46
    now = _levels(board, cards)
    for holding in range(len(MASKS)):
        sums[holding, -1] = _PRESENT * now[holding]
    return sums


@kernel
def nearest(points: Floats, centres: Floats) -> Buckets:
    """`centres` are by feature and bucket."""
    found, distances = np.empty(len(points), np.uint8), np.empty(BUCKETS, np.float32)
    for row in range(len(points)):
        for start in range(0, BUCKETS, 32):
            squares = filled(0, 32)
            for feature in range(FEATURES):
                gap = load(centres, feature * BUCKETS + start, 32) - points[row, feature]
                squares += gap * gap
            store(distances, start, squares)
        best = 0
        for bucket in range(1, BUCKETS):
            if distances[bucket] < distances[best]:
                best = bucket
        found[row] = best
    return found


@kernel
def buckets_on(sorter: Sorter, board: int, street: int) -> Buckets:
    """For all 1,326 holdings. Those that the board blocks get any bucket."""
    if street == 0:
        return _STARTING.copy()
    if street == 3:
        return (_levels(board, 5) * BUCKETS).astype(np.uint8)
    least, order = board, 0
    for which in range(1, len(_ORDERS)):
        if renamed(board, _ORDERS, which) < least:
            least, order = renamed(board, _ORDERS, which), which
    if street == 1:
        row = sorter.by_flop[np.searchsorted(sorter.flops, least)]
    elif not len(sorter.turns):
        row = nearest(profiles(least, 4), sorter.centres[texture(least, 2)])
    else:
        place = np.searchsorted(sorter.turns, least)
        if not sorter.known[place]:
            sorter.by_turn[place] = nearest(profiles(least, 4), sorter.centres[texture(least, 2)])
            sorter.known[place] = True
        row = sorter.by_turn[place]
    return np.asarray(row[_RENAMED[order]])
