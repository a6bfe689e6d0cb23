"""What each holding has made on a board, as a player would say it. Only what a hole card makes counts."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.evaluators.vector import BIT, padded, score_masks
from sidepot.cards.hand_classes.draws import drawing_outs, ranks_of
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import Holdings
from sidepot.cards.value import FULL_HOUSE, STRAIGHT, TRIPS, score
from sidepot.kernels.jit import inline, kernel

_NOTHING, _BOTTOM, _MIDDLE, _TOP, _TWO_PAIR, _TRIPS_OR_BETTER = map(int, Tier)


def read_hands(holdings: Holdings, board: Cards) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each holding's Tier, and its outs to a straight or flush."""
    return _read(np.array(holdings, np.uint8, order="C"), mask_of(board), len(board), score(board))


@kernel
def _read(holdings: Holdings, board: int, size: int, board_value: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    count = len(holdings)
    masks = np.zeros(padded(count), np.int64)
    values, tiers, outs = np.empty(len(masks), np.int32), np.zeros(count, np.int64), np.zeros(count, np.int64)
    for row in range(count):
        masks[row] = BIT[holdings[row, 0] % 52] | BIT[holdings[row, 1] % 52]
    score_masks(masks, board, size + 2, True, values)
    ranks = ranks_of(board)
    for row in range(count):
        tiers[row] = tier_of(1 << holdings[row, 0] % 13, 1 << holdings[row, 1] % 13, ranks, values[row], board_value)
        if size < 5 and values[row] >> 26 < FULL_HOUSE:
            outs[row] = drawing_outs(masks[row], board)
    return tiers, outs


@inline
def tier_of(first: int, second: int, board_ranks: int, value: int, board_value: int) -> int:
    category = value >> 26
    if category >= TRIPS:
        better = value > board_value if category == FULL_HOUSE else value >> 13 > board_value >> 13  # kickers aside
        if better:
            return _TRIPS_OR_BETTER
        if category >= STRAIGHT:
            return _NOTHING
    if first != second and first & board_ranks and second & board_ranks:
        return _TWO_PAIR
    pair = first if first == second else (first | second) & board_ranks
    if not pair:
        return _NOTHING
    if board_ranks < 2 * pair:
        return _TOP
    return _MIDDLE if board_ranks & (pair - 1) else _BOTTOM
