"""Showdowns in bulk: from each player's values to shares, wins and ties."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Weights
from sidepot.kernels.jit import inline

Totals: TypeAlias = NDArray[np.float64]  # a row per player, with the columns below
Values: TypeAlias = NDArray[np.int32]

SHARE, WIN, TIE = range(3)
VOID = 2**31 - 1  # the value of a hand that can't be held on this board: such a showdown counts for nobody


@inline
def tally(
    values: Values,
    rows: NDArray[np.int64],
    weights: Weights,
    scale: float,
    best: Values,
    prize: Weights,
    totals: Totals,
) -> None:
    """Player p's values are `values[rows[p]]`. Leaves each showdown's best value and each winner's prize behind."""
    count, winners = len(weights), best[len(best) // 2 :]
    for showdown in range(count):
        best[showdown], winners[showdown] = 0, 0
    for row in rows:
        own = values[row]
        for showdown in range(count):
            best[showdown] = max(best[showdown], own[showdown])
    for row in rows:
        own = values[row]
        for showdown in range(count):
            winners[showdown] += own[showdown] == best[showdown]
    for showdown in range(count):
        prize[showdown] = (best[showdown] != VOID) * weights[showdown] / winners[showdown]
    for player in range(len(rows)):
        own = values[rows[player]]
        share = win = tie = 0.0
        for showdown in range(count):
            won = prize[showdown] * (own[showdown] == best[showdown])
            ways = np.float64(winners[showdown])
            share += won
            win += won if ways == 1 else 0.0
            tie += 0.0 if ways == 1 else won * ways
        totals[player, SHARE] += scale * share
        totals[player, WIN] += scale * win
        totals[player, TIE] += scale * tie
