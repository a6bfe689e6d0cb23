"""A holding's chance to win against a random hand for each opponent. Samples are seeded by the board."""

from functools import lru_cache

import numpy as np

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.by_holding import rough_equity_against_random
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Holdings, Masks, Weights, index_of
from sidepot.cards.ranking import ANY_FIVE, Ranking
from sidepot.cards.showdown import HandValues, hand_on_boards, showdown_values
from sidepot.cards.starting_hands import starting_equity
from sidepot.kernels.jit import kernel

_RUNOUTS = 96
_RIVALS = 64  # hands on each runout


def against_random(ranking: Ranking, holdings: Holdings, board: Cards, opponents: int) -> Weights:
    """0 for a holding that the board rules out."""
    if ranking == ANY_FIVE and holdings.shape[1] == 2:
        return _holdem(board, opponents).take(index_of(holdings))
    holes = np.bitwise_or.reduce(BIT[holdings], axis=1).tolist()
    size, known = holdings.shape[1], mask_of(board)
    return np.array([_against_field(ranking, hole, size, known, opponents) for hole in holes])


@lru_cache(maxsize=64)
def _holdem(board: Cards, opponents: int) -> Weights:
    if not board:
        return starting_equity(opponents)
    return np.nan_to_num(rough_equity_against_random(opponents, board, _RUNOUTS, seed=mask_of(board)))


@lru_cache(maxsize=64)
def _field(ranking: Ranking, size: int, board: int) -> tuple[Masks, Masks, HandValues]:
    """Full boards, and for each some hands and their values."""
    to_come = 5 - board.bit_count()
    random, deck = np.random.default_rng(board), BIT[(BIT & board) == 0]
    decks = random.permuted(np.tile(deck, (_RUNOUTS, 1)), axis=1)
    runouts = decks[:, :to_come].sum(axis=1) | board
    rivals = random.permuted(np.repeat(decks[:, to_come:], _RIVALS, axis=0), axis=1)[:, :size].sum(axis=1)
    rivals = rivals.reshape(_RUNOUTS, _RIVALS)
    return runouts, rivals, showdown_values(ranking, rivals, runouts[:, None], size + 5)


@lru_cache(maxsize=8192)
def _against_field(ranking: Ranking, hole: int, size: int, board: int, opponents: int) -> float:
    if hole & board:
        return 0.0
    runouts, rivals, values = _field(ranking, size, board)
    own = hand_on_boards(ranking, hole, runouts, size + 5)
    return _wins(hole, own, opponents, runouts, rivals, values)


@kernel
def _wins(hole: int, own: HandValues, opponents: int, runouts: Masks, rivals: Masks, values: HandValues) -> float:
    total, dealt = 0.0, 0
    for runout in range(_RUNOUTS):
        if runouts[runout] & hole:
            continue
        met = halves = np.int32(0)  # narrow sums take more rivals to a vector
        for rival in range(_RIVALS):
            possible = np.int32(rivals[runout, rival] & hole == 0)
            value = values[runout, rival]
            met = np.int32(met + possible)
            halves = np.int32(halves + possible * (np.int32(own[runout] > value) + np.int32(own[runout] >= value)))
        # The chance that so many rivals, drawn without replacement, are all among the beaten.
        wins = 1.0
        for drawn in range(opponents):
            wins *= max(int(halves) / 2 - drawn, 0) / max(int(met) - drawn, 1)
        total += wins
        dealt += 1
    return total / dealt
