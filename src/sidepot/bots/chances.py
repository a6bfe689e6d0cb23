"""A holding's chance to win against a random hand for each opponent. Samples are seeded by the board."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.by_holding import equity_by_holding
from sidepot.cards.equity.starting import starting_equity
from sidepot.cards.evaluator import BIT, WIDTH
from sidepot.cards.holdings import HOLDINGS, Holdings, Masks, Weights, index_of
from sidepot.cards.omaha import score_omaha

_RUNOUTS = 96
_RIVALS = 64  # Omaha hands on each runout
_ANY = np.ones(len(HOLDINGS))


def against_random(holdings: Holdings, board: Cards, opponents: int) -> Weights:
    """0 for a holding that the board rules out."""
    if holdings.shape[1] == 4:
        return np.array([_omaha(int(hole), board, opponents) for hole in np.bitwise_or.reduce(BIT[holdings], axis=1)])
    return _holdem(board, opponents).take(index_of(holdings))


@lru_cache(maxsize=64)
def _holdem(board: Cards, opponents: int) -> Weights:
    if not board:
        return starting_equity(opponents)
    return np.nan_to_num(equity_by_holding([_ANY] * opponents, board, boards=_RUNOUTS, seed=mask_of(board)))


@lru_cache(maxsize=64)
def _omaha_field(board: Cards) -> tuple[Masks, Masks, NDArray[np.int32]]:
    """Runouts, and for each some hands and their values."""
    known, to_come = mask_of(board), 5 - len(board)
    random, deck = np.random.default_rng(known), BIT[(BIT & known) == 0]
    decks = random.permuted(np.tile(deck, (_RUNOUTS, 1)), axis=1)
    endings = decks[:, :to_come].sum(axis=1)
    rivals = random.permuted(np.repeat(decks[:, to_come:], _RIVALS, axis=0), axis=1)[:, :4].sum(axis=1)
    values = np.empty(len(rivals), np.int32)
    score_omaha(rivals, np.repeat(endings, _RIVALS), known, True, values)
    return endings, rivals.reshape(_RUNOUTS, _RIVALS), values.reshape(_RUNOUTS, _RIVALS)


@lru_cache(maxsize=8192)
def _omaha(hole: int, board: Cards, opponents: int) -> float:
    if hole & mask_of(board):
        return 0.0
    (endings, rivals, values), own = _omaha_field(board), np.empty(_RUNOUTS, np.int32)
    score_omaha(np.full(WIDTH, hole), endings, mask_of(board), True, own)
    possible = (rivals & hole) == 0
    met = possible.sum(axis=1)
    beaten = (possible * (1 + np.sign(own[:, None] - values))).sum(axis=1) / 2
    # The chance that so many rivals, drawn without replacement, are all among the beaten.
    drawn = np.arange(opponents)
    wins = (np.maximum(beaten[:, None] - drawn, 0) / np.maximum(met[:, None] - drawn, 1)).prod(axis=1)
    return float(wins[(endings & hole) == 0].mean())
