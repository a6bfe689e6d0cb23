"""The 13×13 grid of starting hands: pairs on the diagonal from AA, and suited hands above it."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from sidepot.cards.card import RANKS, write_cards
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, LOW_RANK, SUITED, Weights
from sidepot.cards.ranges import Range

_HIGH, _LOW = 12 - HIGH_RANK.astype(np.intp), 12 - LOW_RANK.astype(np.intp)
CELL = np.where(SUITED, _HIGH * 13 + _LOW, _LOW * 13 + _HIGH)  # of each holding
CELL_NAMES = tuple(
    RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)] + ("" if row == column else "so"[row > column])
    for row in range(13)
    for column in range(13)
)
_MEMBERS = [np.flatnonzero(cell == CELL) for cell in range(169)]
# The lines along which players abbreviate: the pairs, then each high card's suited and offsuit kickers.
_LINES = [
    [14 * nth for nth in range(13)],
    *([13 * high + low for low in range(high + 1, 13)] for high in range(12)),
    *([13 * low + high for low in range(high + 1, 13)] for high in range(12)),
]


def cell_means(numbers: Weights) -> list[float | None]:
    """The mean over each cell's holdings, leaving out NaN."""
    known = ~np.isnan(numbers)
    sums, counts = np.bincount(CELL[known], numbers[known], 169), np.bincount(CELL[known], minlength=169)
    return [total / count if count else None for total, count in zip(sums.tolist(), counts.tolist(), strict=True)]


def cell_weights(hands: Range) -> list[float]:
    return [mean or 0.0 for mean in cell_means(hands.weights)]


def holding_name(holding: int) -> str:
    """The higher rank first."""
    return write_cards(sorted(HOLDINGS[holding].tolist(), key=lambda card: -(card % 13)))


def write_range(hands: Range) -> str:
    """In the usual shorthand, with weights to six decimals. Empty for an empty range."""
    weights = np.round(hands.weights / max(hands.weights.max(), 1), 6)
    if (weights == 1).all():
        return "random"
    even = [float(weights[members[0]]) if np.ptp(weights[members]) == 0 else None for members in _MEMBERS]
    items = [item for line in _LINES for item in _runs(line, even)]
    uneven = [holding for cell, members in enumerate(_MEMBERS) if even[cell] is None for holding in members]
    items += [(holding_name(holding), weights[holding]) for holding in uneven if weights[holding]]
    return ", ".join(name if weight == 1 else f"{name}:{weight:.6f}".rstrip("0") for name, weight in items)


def _runs(line: list[int], weights: list[float | None]) -> Iterator[tuple[str, float]]:
    for weight, cells in groupby(line, key=weights.__getitem__):
        if weight:
            top, *rest = (CELL_NAMES[cell] for cell in cells)
            from_the_top = top == CELL_NAMES[line[0]]
            yield (top if not rest else f"{rest[-1]}+" if from_the_top else f"{top}-{rest[-1]}"), weight
