"""Renames the suits to a standard order, so that a solve does not depend on what they are called."""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.symmetry import Order, renamed_cards, renamed_holdings
from sidepot.cards.holdings import Weights


class Renaming(NamedTuple):
    board: int  # a mask, in the new names
    ranges: Weights  # by player and renamed holding
    rows: NDArray[np.intp]  # by real holding: its renamed one


def standard_suits(board: Cards, ranges: Weights) -> Renaming:
    renamings = [_renamed(board, ranges, order) for order in permutations(range(4))]
    return min(renamings, key=lambda renaming: (renaming.board, renaming.ranges.tobytes()))


def _renamed(board: Cards, ranges: Weights, order: Order) -> Renaming:
    rows, moved = renamed_holdings(order), np.empty_like(ranges)
    moved[:, rows] = ranges
    return Renaming(mask_of(renamed_cards(order)[list(board)].tolist()), moved, rows)
