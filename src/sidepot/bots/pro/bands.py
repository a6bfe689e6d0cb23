"""Which hands of a range take which action, given how often each action is taken."""

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.kernels.jit import inline, kernel


@inline
def _top(above: float, weight: float, share: float) -> float:
    """How much of a bucket is in the best `share` of its range. The band's edge is soft."""
    if share <= 0 or share >= 1:
        return min(max(share, 0.0), 1.0)
    blur = max(0.7 * min(share, 1 - share, 0.25), weight / 2)
    return min(max(0.5 + (share - above - weight / 2) / (2 * blur), 0.0), 1.0)


@kernel
def banded(weights: Weights, fold: float, raising: float, bluffing: float) -> Weights:
    """The odds of a fold, a call and a raise for each bucket: the best hands raise, and the worst fold.

    A share `bluffing` of the raises ignore the cards, which also leaves some strong hands among the calls.
    """
    odds = np.empty((3, len(weights)))
    total = max(weights.sum(), 1e-30)
    above = 0.0
    folding = min(fold / max(1 - bluffing * raising, 1e-9), 1.0)
    for bucket in range(len(weights)):
        weight = weights[bucket] / total
        odds[2, bucket] = (1 - bluffing) * _top(above, weight, raising) + bluffing * raising
        odds[0, bucket] = (1 - odds[2, bucket]) * (1 - _top(above, weight, 1 - folding))
        odds[1, bucket] = max(1 - odds[0, bucket] - odds[2, bucket], 0.0)
        above += weight
    return odds
