"""How classes of hands fare against each other: starting hands before the flop, and buckets after it.

Against several rivals, a hand's wins go together, since all face one board. So each hand's boards are in a few kinds,
such as those on which it makes nothing, and only within a kind are its rivals taken to be independent.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.solver.core.leaves import Floats, aligned_zeros

HANDS, WIDTH = 169, 192  # a row of hands is padded to whole vectors
KINDS = 6  # of board


class Matchups(NamedTuple):
    """Rows are over one's own hand. A rival's hand counts once for each of its holdings that can be dealt beside it."""

    combos: Floats
    ranks: Floats  # by rank: how many of the two cards have it
    with_card: Floats  # by rank: how many of the hand's holdings have one given card of it
    wins: Floats  # by rival's hand, with a tie as half
    ties: Floats
    wins_by_kind: Floats  # by rival's hand and kind of board, given that kind
    kinds: Floats  # the chance of each


def padded(by_hand: NDArray[np.floating]) -> Floats:
    rows = aligned(*by_hand.shape[:-1], WIDTH)
    rows[..., :HANDS] = by_hand
    return rows


def aligned(*shape: int) -> Floats:
    return aligned_zeros(math.prod(shape)).reshape(shape)
