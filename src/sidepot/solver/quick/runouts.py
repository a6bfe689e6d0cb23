"""How strong each hand is on every way that the board can end, and so its exact equity against each other hand."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.kernels.jit import kernel
from sidepot.solver.core.leaves import Floats

Levels: TypeAlias = NDArray[np.uint8]

LEVELS = 20  # of strength on a river. One more stands for the hands that the board blocks
_STRETCH = 0.6  # under 1, this gives the strongest hands, which play the largest pots, the finest levels
_UNBEATABLE = np.iinfo(np.int16).max


class Runouts(NamedTuple):
    cards: NDArray[np.intp]  # those that can come
    masks: Masks  # by runout, in the order of `combinations`
    ranks: NDArray[np.int16]  # by runout and hand: higher wins, and -1 is blocked
    levels: Levels  # the same, in a few steps that each hold a part of the ranges

    @classmethod
    def of(cls, board: int, hands: NDArray[np.intp], weights: Weights) -> "Runouts":
        """`hands` are rows of HOLDINGS, and `weights` has both players' ranges over them."""
        cards = np.flatnonzero(BIT & board == 0)
        masks = np.array([sum(some) for some in combinations(BIT[cards].tolist(), 5 - board.bit_count())], np.int64)
        return cls(cards, masks, *_strengths(masks | board, hands, weights))

    def edges(self, hands: NDArray[np.intp]) -> Floats:
        """By hand and rival: the chance of winning less that of losing. It is 0 for two that share a card."""
        wins = _count_wins(self.ranks.T.copy(), np.where(self.ranks < 0, _UNBEATABLE, self.ranks).T.copy())
        apart = MASKS[hands, None] & MASKS[hands] == 0
        first, second = np.argwhere(apart)[0]
        shared_runouts = np.count_nonzero(self.masks & (MASKS[hands[first]] | MASKS[hands[second]]) == 0)
        return np.asarray((wins - wins.T) * apart / np.float32(shared_runouts), np.float32)


@kernel
def _strengths(boards: Masks, hands: NDArray[np.intp], weights: Weights) -> tuple[NDArray[np.int16], Levels]:
    ranks = np.empty((len(boards), len(hands)), np.int16)
    levels = np.empty((len(boards), len(hands)), np.uint8)
    for row, board in enumerate(boards):
        places, beats = percentiles(board, 5)
        held, total = np.zeros(len(beats)), 0.0
        for hand in range(len(hands)):
            ranks[row, hand] = place = places[hands[hand]]
            if place >= 0:
                held[place] += weights[hand]
                total += weights[hand]
        level_of, better = np.empty(len(beats), np.uint8), 0.0
        for place in range(len(beats) - 1, -1, -1):
            top_share = min((better + held[place] / 2) / total, 1.0)
            level_of[place] = min(int(LEVELS * (1 - top_share**_STRETCH)), LEVELS - 1)
            better += held[place]
        for hand in range(len(hands)):
            levels[row, hand] = level_of[ranks[row, hand]] if ranks[row, hand] >= 0 else LEVELS
    return ranks, levels


@kernel
def _count_wins(own: NDArray[np.int16], rivals: NDArray[np.int16]) -> NDArray[np.int16]:
    """Both are by hand and runout. A blocked hand of one's own is the lowest, and a rival's the highest."""
    wins = np.empty((len(own), len(rivals)), np.int16)
    for hand in range(len(own)):
        for rival in range(len(rivals)):
            count = np.int16(0)
            for runout in range(own.shape[1]):
                count = np.int16(count + np.int16(own[hand, runout] > rivals[rival, runout]))
            wins[hand, rival] = count
    return wins
