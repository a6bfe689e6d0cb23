"""Kernels that play every holding against every other over some runouts.

A runout is a sorted row of keys: a hand's value, shifted above its number. Ruled-out hands have negative keys.
"""

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import load, store
from sidepot.kernels.jit import inline, kernel

BUCKETS = 48
SHIFT = 16
_NUMBER = (1 << SHIFT) - 1

Keys = NDArray[np.int64]
Floats = NDArray[np.float32]


@inline
def _tie_end(row: Keys, start: int) -> int:
    end = start + 1
    while end < len(row) and row[end] >> SHIFT == row[start] >> SHIFT:
        end += 1
    return end


@inline
def _ramp(number: float, low: float, high: float) -> float:
    return min(max((number - low) / (high - low), 0.0), 1.0)


@kernel
def strength_moments(keys: Keys) -> NDArray[np.float64]:
    """For each holding, sums over its runouts of the share of hands that it beats, to the powers 0 to 3."""
    sums = np.zeros((keys.shape[1], 4))
    for row in keys:
        first = start = int(np.searchsorted(row, 0))
        while start < len(row):
            end = _tie_end(row, start)
            beats = ((start + end) / 2 - first) / (len(row) - first)
            for place in range(start, end):
                number = row[place] & _NUMBER
                sums[number, 0] += 1
                sums[number, 1] += beats
                sums[number, 2] += beats * beats
                sums[number, 3] += beats * beats * beats
            start = end
    return sums


@kernel
def bucket_matchups(keys: Keys, buckets: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Between buckets: equity less a half, and the share of later bets that changes hands.

    Later bets are won where a strong hand beats one that is good enough to pay. A feeble winner is often bluffed,
    and an underdog often has to fold before its card comes.
    """
    wins = np.zeros((BUCKETS, BUCKETS), np.float32)
    later = np.zeros((BUCKETS, BUCKETS), np.float32)
    met = np.full((BUCKETS, BUCKETS), 1e-9, np.float32)
    below, paying = np.zeros(BUCKETS, np.float32), np.zeros(BUCKETS, np.float32)
    for row in keys:
        below[:], paying[:] = 0, 0
        first = start = int(np.searchsorted(row, 0))
        while start < len(row):
            end = _tie_end(row, start)
            beats = ((start + end) / 2 - first) / (len(row) - first)
            strong = _ramp(beats, 0.65, 0.97)
            feeble = 0.15 - 0.15 * _ramp(beats, 0.3, 0.75)
            beaten = load(below, 0, BUCKETS)
            gains = load(paying, 0, BUCKETS) * strong - beaten * feeble
            for place in range(start, end):
                at = buckets[row[place] & _NUMBER] * BUCKETS
                store(wins, at, load(wins, at, BUCKETS) + beaten)
                store(later, at, load(later, at, BUCKETS) + gains)
            for place in range(start, end):
                own = buckets[row[place] & _NUMBER]
                below[own] += 1
                paying[own] += _ramp(beats, 0.35, 0.9)
            start = end
        for own in range(BUCKETS):
            for other in range(BUCKETS):
                met[own, other] += below[own] * below[other]
    edge, implied = np.empty_like(wins), np.empty_like(wins)
    for own in range(BUCKETS):
        for other in range(BUCKETS):
            edge[own, other] = (wins[own, other] - wins[other, own]) / met[own, other] / 2
            implied[own, other] = (later[own, other] - later[other, own]) / met[own, other] + 0.12 * edge[own, other]
    return edge, implied
