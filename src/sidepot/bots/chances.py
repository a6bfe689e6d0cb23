"""A holding's chance to win against a random hand for each opponent. Samples are seeded by the board."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.by_holding import rough_equity_against_random
from sidepot.cards.equity.starting import starting_equity
from sidepot.cards.evaluator import BIT, WIDTH
from sidepot.cards.holdings import Holdings, Masks, Weights, index_of
from sidepot.cards.jit import kernel
from sidepot.cards.omaha import score_omaha

_RUNOUTS = 96
_RIVALS = 64  # Omaha hands on each runout


def against_random(holdings: Holdings, board: Cards, opponents: int) -> Weights:
    """0 for a holding that the board rules out."""
    if holdings.shape[1] == 4:
        return np.array([_omaha(int(hole), board, opponents) for hole in np.bitwise_or.reduce(BIT[holdings], axis=1)])
    return _holdem(board, opponents).take(index_of(holdings))


@lru_cache(maxsize=64)
def _holdem(board: Cards, opponents: int) -> Weights:
    if not board:
        return starting_equity(opponents)
    return np.nan_to_num(rough_equity_against_random(opponents, board, _RUNOUTS, seed=mask_of(board)))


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
    return _omaha_wins(hole, mask_of(board), opponents, *_omaha_field(board))


@kernel
def _omaha_wins(
    hole: int, board: int, opponents: int, endings: Masks, rivals: Masks, values: NDArray[np.int32]
) -> float:
    own, total, dealt = np.empty(_RUNOUTS, np.int32), 0.0, 0
    score_omaha(np.full(WIDTH, hole), endings, board, True, own)
    for runout in range(_RUNOUTS):
        if endings[runout] & hole:
            continue
        met = halves = 0
        for rival in range(_RIVALS):
            possible, value = int(rivals[runout, rival] & hole == 0), values[runout, rival]
            met += possible
            halves += possible * (int(own[runout] > value) + int(own[runout] >= value))
        # The chance that so many rivals, drawn without replacement, are all among the beaten.
        wins = 1.0
        for drawn in range(opponents):
            wins *= max(halves / 2 - drawn, 0) / max(met - drawn, 1)
        total, dealt = total + wins, dealt + 1
    return total / dealt
