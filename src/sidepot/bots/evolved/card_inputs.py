"""What an agent notices of its cards, for every holding on a board. Changing it needs a new file format."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards
from sidepot.cards.holdings import HOLDINGS, Weights
from sidepot.cards.starting_hands import starting_equity

SENSES = ("starting rank", "premium", "plays well multiway", "strength", "near the nuts", "outs", "made hand")

_ANY = np.ones(len(HOLDINGS))


@cache
def starting_rank(opponents: int = 2) -> Weights:
    """The share of starting hands that fare worse against so many random ones."""
    equity = starting_equity(opponents)
    ordered = np.sort(equity)
    return (ordered.searchsorted(equity, "left") + ordered.searchsorted(equity, "right")) / (2 * len(equity))


@lru_cache(maxsize=64)
def senses(board: Cards) -> NDArray[np.float64]:
    """A row for each holding. The first three senses speak before the flop, and the others after it."""
    rows = np.zeros((len(HOLDINGS), len(SENSES)))
    if board:
        # These bring in Numba, which the first deal need not wait for.
        from sidepot.cards.equity.by_holding import strength_by_holding
        from sidepot.cards.hand_classes.made_hands import read_hands

        strength, (tiers, outs) = np.nan_to_num(strength_by_holding(_ANY, board)), read_hands(HOLDINGS, board)
        rows[:, 3:] = np.column_stack([3 * strength - 1.8, 3 * strength**10 - 0.4, outs / 8, tiers / 2 - 0.4])
    else:
        rank = starting_rank()
        rows[:, :3] = np.column_stack([4 * rank - 2.4, 3 * rank**16, 3 * (starting_rank(7) - starting_rank(1))])
    rows.flags.writeable = False
    return rows
