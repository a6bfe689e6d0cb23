"""Where each holding stands on a board: the share of all holdings that it beats, with a tie as a half."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import PADDED_MASKS, score_masks
from sidepot.cards.holdings import MASKS
from sidepot.kernels.jit import kernel

_BITS = 10  # of a slot's number. No board gives its holdings a third as many values


class Percentiles(NamedTuple):
    places: NDArray[np.int64]  # by holding: its value's place, from the weakest up. -1 where the board blocks it
    beats: NDArray[np.float64]  # by place


@kernel
def percentiles(board: int, cards: int) -> Percentiles:
    """`board` is a mask of that many cards. A board has few distinct values, so they are hashed and then sorted."""
    values = np.empty(len(PADDED_MASKS), np.int32)
    score_masks(PADDED_MASKS, board, cards + 2, True, values)
    held, counts = np.full(1 << _BITS, -1, np.int32), np.zeros(1 << _BITS, np.int32)
    places, found, distinct = np.full(len(MASKS), -1), np.empty(1 << _BITS, np.int64), 0
    for holding in range(len(MASKS)):
        if not MASKS[holding] & board:
            value = np.int64(values[holding])
            slot = (value * 0x9E3779B1 & 0xFFFFFFFF) >> 32 - _BITS
            while held[slot] != value:
                if held[slot] < 0:
                    held[slot], found[distinct] = value, value << _BITS | slot
                    distinct += 1
                else:
                    slot = slot + 1 & (1 << _BITS) - 1
            counts[slot] += 1
            places[holding] = slot
    found[:distinct].sort()
    beats, below, possible = np.empty(distinct), 0, (52 - cards) * (51 - cards) / 2
    for place in range(distinct):
        slot = found[place] & (1 << _BITS) - 1
        beats[place], held[slot] = (below + counts[slot] / 2) / possible, place
        below += counts[slot]
    for holding in range(len(MASKS)):
        if places[holding] >= 0:
            places[holding] = held[places[holding]]
    return Percentiles(places, beats)
