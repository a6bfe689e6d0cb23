"""Reading five-card draw hands, many at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.batch import evaluate_many
from sidepot.cards.holdings import Holdings
from sidepot.cards.value import ALL_RANKS, HIGH_CARD, ONE_PAIR, STRAIGHT, STRAIGHT_FLUSH

_PLACES = 1 << np.arange(5)
_JACK = 9
_ROYAL_FLUSH = STRAIGHT_FLUSH << 26 | 1 << 9 + 13
# The share of hands below high card, a pair, two pair, trips, a straight and a flush:
# as dealt, and (roughly) after a draw.
_BELOW = ((0, 0.501, 0.924, 0.971, 0.992, 0.996, 1), (0, 0.25, 0.72, 0.87, 0.96, 0.975, 1))


class Fives(NamedTuple):
    category: NDArray[np.int32]
    royal: NDArray[np.bool_]
    strength: NDArray[np.float64]  # about the share of hands that it beats
    discards: NDArray[np.int64]  # a sound draw, as a mask over the hand sorted from high to low
    drawing: NDArray[np.bool_]  # one card to a flush or an open-ended straight


def read_fives(holdings: Holdings, street: int) -> Fives:
    order = np.sort(holdings % 13 * 4 + holdings // 13, axis=1)[:, ::-1].astype(np.int64)
    ranks, suits, values = order // 4, order % 4, evaluate_many(holdings)
    category, main = values >> 26, values >> 13 & ALL_RANKS
    top = np.log2(np.where(category == HIGH_CARD, 1 << ranks[:, 0], main)).astype(int)

    alone = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) == 1
    discards = np.where(category == HIGH_CARD, 0b11100, alone @ _PLACES)
    one_card = np.zeros(len(holdings), np.int64)
    for place in range(5):
        four = np.bitwise_or.reduce(np.delete(1 << ranks, place, axis=1), axis=1)
        open_ended = (four == 15 * (four & -four)) & (four < 1 << 12)
        one_card[open_ended] = 1 << place
    matching = (suits[:, :, None] == suits[:, None, :]).sum(axis=2)
    one_card = np.where(matching.max(axis=1) == 4, (matching == 1) @ _PLACES, one_card)
    # A small pair is broken up for a draw, and a pair of jacks or better is kept.
    drawing = (one_card > 0) & ((category == HIGH_CARD) | ((category == ONE_PAIR) & (top < _JACK)))
    discards = np.where(category >= STRAIGHT, 0, np.where(drawing, one_card, discards))

    strength = np.interp(category + (top + 0.5) / 13, (0, 1, 2, 3, 4, 5, 9), _BELOW[street])
    strength = np.where(category == HIGH_CARD, strength / 2, strength)  # even ace high wins little at showdown
    if street == 0:
        strength = np.where(drawing, np.maximum(strength, 0.65), strength)
    return Fives(category, values == _ROYAL_FLUSH, strength, discards, drawing)
