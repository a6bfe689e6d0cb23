"""Equity in its two parts, for where a split pot is not worth half a win."""

from math import comb

import numpy as np

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.exact.heads_up import sweep_in_tasks
from sidepot.cards.equity.exact.sweep import EVERY_HOLDING, side, unblocked_weight
from sidepot.cards.equity.spot import FULL_BOARD
from sidepot.cards.equity.symmetry import NO_SYMMETRY, list_runouts
from sidepot.cards.holdings import MASKS, Weights


def wins_and_ties(against: Weights, board: Cards) -> tuple[Weights, Weights]:
    """By holding, on a flop or later: the chances of beating a range and of tying with it. 0 if they can't meet."""
    shared, to_come, unseen = mask_of(board), FULL_BOARD - len(board), 52 - len(board)
    possible = MASKS & shared == 0
    weights = against * possible
    runouts, counts = list_runouts(shared, to_come, NO_SYMMETRY) if to_come else (np.zeros(1, np.int64), np.ones(1))
    won, not_lost = sweep_in_tasks(EVERY_HOLDING, side(weights)[0], shared, runouts, counts, threads=1)
    tied = not_lost + weights * comb(unseen - 2, to_come) - won
    dealt = possible * unblocked_weight(weights) * comb(unseen - 4, to_come)
    wins, ties = np.divide([won, tied], dealt, out=np.zeros((2, len(MASKS))), where=dealt > 0)
    return wins, ties
