"""Game trees for training, in the flat arrays that the fitness kernel reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FOLDS, CHECKS, CALLS, RAISES = range(4)  # kinds of action
END = -1

Floats = NDArray[np.float32]
Whole = NDArray[np.int32]


class Forest(NamedTuple):
    """Trees in flat arrays. A node is a turn of the open seat, and comes after its parent. Money is in big blinds."""

    roots: Whole  # each tree's first node, and then the number of nodes
    full: NDArray[np.bool_]  # by tree: is it a full table, or a short one?
    senses: Floats  # by tree, street, sense and holding
    situations: Floats  # by node
    streets: Whole
    kinds: Whole  # by node and action, as are the next four
    nexts: Whole  # a node, or END
    banked: Floats  # at an END: what is won whatever the cards
    pots: Floats  # and what is left to the showdown
    showdowns: Whole  # a row of `shares`
    shares: Floats  # of the pot, by holding
    walks: float  # won in deals where the open seat had no turn
    deals: int
