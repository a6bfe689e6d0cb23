"""A range of hold'em hands, and how players write one."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten

import numpy as np
from numpy.typing import ArrayLike

from sidepot.cards.card import CardsLike, parse_cards, require_distinct
from sidepot.cards.grid import CELL, CELL_NAMES, cell_means, holding_name
from sidepot.cards.holdings import HOLDINGS, INDEX, Weights
from sidepot.cards.range_notation import read_weights
from sidepot.errors import InvalidError

_MEMBERS = [np.flatnonzero(cell == CELL) for cell in range(169)]
# The lines along which players abbreviate: the pairs, then each high card's suited and offsuit kickers.
_LINES = [
    [14 * nth for nth in range(13)],
    *([13 * high + low for low in range(high + 1, 13)] for high in range(12)),
    *([13 * low + high for low in range(high + 1, 13)] for high in range(12)),
]

_SHOWN = 200  # characters


class Range:
    """A weight for each of the 1,326 two-card holdings."""

    __slots__ = ("weights",)

    def __init__(self, weights: ArrayLike) -> None:
        self.weights: Weights = np.array(weights, np.float64)
        if self.weights.shape != (len(HOLDINGS),) or not 0 <= self.weights.min() <= self.weights.max() < np.inf:
            raise InvalidError("a range needs 1,326 finite weights, none below zero")
        self.weights.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> "Range":
        """Reads `"QQ+, AJs+, 76s-54s, AhKh, AKo:0.5"`, `"15%"` or `"random"`."""
        return cls(read_weights(text))

    def __repr__(self) -> str:
        return f"<Range of {len(self):,} holdings: {shorten(write_range(self), _SHOWN, placeholder=' ...')}>"

    def __len__(self) -> int:
        """The number of holdings with any weight."""
        return int(np.count_nonzero(self.weights))

    def __getitem__(self, holding: CardsLike) -> float:
        """The weight of one holding, such as `"AhKh"`."""
        cards = parse_cards(holding)
        if len(cards) != 2:
            raise InvalidError(f"a holding has two cards, not {len(cards)}")
        require_distinct(cards)
        return float(self.weights[INDEX[cards]])

    def __contains__(self, holding: CardsLike) -> bool:
        return self[holding] > 0

    __iter__ = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())


def cell_weights(hands: Range) -> list[float]:
    return [mean or 0.0 for mean in cell_means(hands.weights)]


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
