"""What the cards of one deal were worth at each stage, beside what they might have been.

At each stage the rest of the deal is sampled afresh. Every sampled figure is unbiased, so the difference between a
figure after the next cards and the same figure before them has a mean of exactly zero.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.reading import tier_of
from sidepot.cards.card import Cards
from sidepot.cards.draws import count_bits, drawing_outs, ranks_of
from sidepot.cards.equity.dealing import BLOCK, STREAMS, Bytes, add_cards, deal_rest
from sidepot.cards.equity.starting import starting_equity
from sidepot.cards.evaluator import BIT, score_masks
from sidepot.cards.holdings import INDEX
from sidepot.cards.jit import inline, kernel
from sidepot.cards.omaha import score_omaha
from sidepot.cards.value import STRAIGHT
from sidepot.rules import Game

CLASSES = 8
_BOARD_SIZES = np.array([0, 0, 3, 4, 5])  # by stage: before the deal, and then each street

_SHARES = starting_equity(1)
_STARTING_CLASS = np.searchsorted(np.quantile(_SHARES, [0.3, 0.55, 0.7, 0.8, 0.88, 0.94, 0.975]), _SHARES)[INDEX]


class Survey(NamedTuple):
    """Each is by stage, seat and sample."""

    values: NDArray[np.int32]  # at the showdown
    classes: NDArray[np.uint8]  # how good the hand looks at the next stage


def survey(game: Game, deck: Cards, seats: int, random: np.random.Generator) -> Survey:
    dealt = seats * game.hole_cards
    holes = np.array([deck[seat:dealt:seats] for seat in range(seats)], np.uint8)
    board = np.array([deck[dealt + place] for place in (1, 2, 3, 5, 7)[: game.board_cards]], np.uint8)
    return _survey(holes, board, random.bit_generator.random_raw(4 * STREAMS))


@kernel
def _survey(holes: Bytes, board: Bytes, state: NDArray[np.uint64]) -> Survey:
    (seats, size), stages = holes.shape, 5 if len(board) else 2
    values, classes = np.zeros((stages, seats, BLOCK), np.int32), np.zeros((stages, seats, BLOCK), np.uint8)
    cards, random = np.empty((holes.size + len(board), BLOCK), np.uint8), np.empty(BLOCK, np.uint32)
    hole, whole, so_far = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64)
    made, shared = np.empty(BLOCK, np.int32), np.empty(BLOCK, np.int32)
    real = np.concatenate((holes.ravel(), board))
    for stage in range(stages):
        known = holes.size + _BOARD_SIZES[stage] if stage else 0
        for row in range(known):
            cards[row] = real[row]
        deal_rest(state, random, cards, 0, known)
        for row in range(known):
            cards[row] = real[row]
        next_size = _BOARD_SIZES[min(stage + 1, 4)] if len(board) else 0
        whole[:], so_far[:] = 0, 0
        add_cards(cards, holes.size, len(board), whole)
        add_cards(cards, holes.size, next_size, so_far)
        score_masks(so_far, 0, next_size, True, shared)
        for seat in range(seats):
            hole[:] = 0
            add_cards(cards, seat * size, size, hole)
            if size == 4:
                score_omaha(hole, whole, 0, True, values[stage, seat])
            else:
                score_masks(hole | whole, 0, size + len(board), True, values[stage, seat])
            score_masks(hole | so_far, 0, size + next_size, True, made)
            for sample in range(BLOCK):
                if size == 2:
                    first, second = cards[2 * seat, sample], cards[2 * seat + 1, sample]
                    kind = _holdem_class(first, second, so_far[sample], made[sample], shared[sample])
                else:
                    kind = min(made[sample] >> 26, CLASSES - 1)
                classes[stage, seat, sample] = kind
    return Survey(values, classes)


@inline
def _holdem_class(first: int, second: int, board: int, value: int, board_value: int) -> int:
    """Nothing, a draw, a bottom, middle or top pair, two pair, trips, and better."""
    if not board:
        return _STARTING_CLASS[first, second]
    tier = tier_of(1 << first % 13, 1 << second % 13, ranks_of(board), value, board_value)
    if tier:
        return tier + 1 + (tier == 5 and value >> 26 >= STRAIGHT)
    return int(count_bits(board) < 5 and drawing_outs(BIT[first] | BIT[second], board) >= 8)
