"""Results over time, thinned to as many points as a chart can show."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = list[tuple[float, float]]

_POINTS = 200
_LEAST_WINDOW = 100


def running_total(amounts: NDArray[np.float64]) -> Points:
    """(hands, total so far), from (0, 0)."""
    totals = np.concatenate([[0.0], np.cumsum(amounts)])
    return [(int(hands), float(totals[hands])) for hands in _marks(0, len(amounts))]


def window(hands: int) -> int:
    return max(_LEAST_WINDOW, hands // 1000 * 100)


def recent_rate(amounts: NDArray[np.float64]) -> Points:
    """(hands, amount per 100 over the last `window` of them). It begins after a tenth of a window: before, it jumps."""
    totals = np.concatenate([[0.0], np.cumsum(amounts)])
    span = window(len(amounts))
    if len(amounts) <= span // 10:
        return []
    ends = _marks(span // 10, len(amounts))
    starts = np.maximum(ends - span, 0)
    return list(zip(ends.tolist(), (100 * (totals[ends] - totals[starts]) / (ends - starts)).tolist(), strict=True))


def _marks(first: int, last: int) -> NDArray[np.int64]:
    return np.unique(np.linspace(first, last, _POINTS).round().astype(np.int64))
