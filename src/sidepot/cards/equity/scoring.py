"""One holding on many boards, by the rule that its size implies."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.omaha import score_omaha
from sidepot.cards.evaluators.vector import WIDTH, score_masks
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import Masks
from sidepot.kernels.jit import kernel


@kernel
def score_holding(hole: int, board: int, runouts: Masks, flushes: bool, values: NDArray[np.int32]) -> None:
    if count_bits(hole) == 2:
        score_masks(runouts, hole | board, 7, flushes, values)
    else:
        score_omaha(np.full(WIDTH, hole), runouts, board, flushes, values)
