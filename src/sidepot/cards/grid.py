"""The 13×13 grid of starting hands: pairs on the diagonal from AA, and suited hands above it."""

import numpy as np

from sidepot.cards.card import RANKS, write_cards
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, LOW_RANK, SUITED, Weights

_HIGH, _LOW = 12 - HIGH_RANK.astype(np.intp), 12 - LOW_RANK.astype(np.intp)
CELL = np.where(SUITED, _HIGH * 13 + _LOW, _LOW * 13 + _HIGH)  # of each holding
CELL_NAMES = tuple(
    RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)] + ("" if row == column else "so"[row > column])
    for row in range(13)
    for column in range(13)
)


def cell_means(numbers: Weights) -> list[float | None]:
    """The mean over each cell's holdings, leaving out NaN."""
    known = ~np.isnan(numbers)
    sums, counts = np.bincount(CELL[known], numbers[known], 169), np.bincount(CELL[known], minlength=169)
    return [total / count if count else None for total, count in zip(sums.tolist(), counts.tolist(), strict=True)]


def holding_name(holding: int) -> str:
    """The higher rank first."""
    return write_cards(sorted(HOLDINGS[holding].tolist(), key=lambda card: -(card % 13)))
