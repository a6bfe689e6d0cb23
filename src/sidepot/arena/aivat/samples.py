"""What the cards of one deal were worth at each stage, beside what they might have been.

At each stage the rest of the deal is sampled afresh. Every sampled figure is unbiased, so the difference between a
figure after the next cards and the same figure before them has a mean of exactly zero.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Cards
from sidepot.cards.equity.monte_carlo.dealing import BLOCK, STREAMS, Bytes, add_cards, deal_rest
from sidepot.cards.evaluators.vector import BIT, padded, score_masks
from sidepot.cards.hand_classes.draws import count_bits, drawing_outs, ranks_of
from sidepot.cards.hand_classes.made_hands import tier_of
from sidepot.cards.holdings import INDEX, Masks
from sidepot.cards.showdown import pot_shares, showdown_values
from sidepot.cards.starting_hands import starting_equity
from sidepot.cards.value import STRAIGHT
from sidepot.kernels.jit import inline, kernel
from sidepot.rules import Game

CLASSES = 8
FEATURES = 5 * CLASSES
_BOARD_SIZES = np.array([0, 0, 3, 4, 5])  # by stage: before the deal, and then each street

_SHARES = starting_equity(1)
_STARTING_CLASS = np.searchsorted(np.quantile(_SHARES, [0.3, 0.55, 0.7, 0.8, 0.88, 0.94, 0.975]), _SHARES)[INDEX]


class DealSamples(NamedTuple):
    """Each is by stage, seat and sample."""

    values: NDArray[np.int32]  # at the showdown
    next_classes: NDArray[np.uint8]  # how good the hand looks at the next stage
    classes: NDArray[np.uint8]  # and how good it really looks at this one: a single sample


def sample_deal(game: Game, deck: Cards, seats: int, random: np.random.Generator) -> DealSamples:
    dealt = seats * game.hole_cards
    holes = np.array([deck[seat:dealt:seats] for seat in range(seats)], np.uint8)
    board = np.array([deck[dealt + place] for place in (1, 2, 3, 5, 7)[: game.board_cards]], np.uint8)
    state = random.bit_generator.random_raw(4 * STREAMS)
    hands, boards, next_classes, classes = _sample_stages(holes, board, state)
    values = showdown_values(game.ranking, hands, boards, game.hole_cards + game.board_cards)
    return DealSamples(values, next_classes, classes)


@kernel
def _sample_stages(holes: Bytes, board: Bytes, state: NDArray[np.uint64]) -> tuple[Masks, Masks, Bytes, Bytes]:
    """The hands and the boards at the showdown, and the two kinds of class."""
    seats, size = holes.shape
    stages = 5 if len(board) else 2
    hands = np.empty((stages, seats, BLOCK), np.int64)
    boards = np.empty((stages, 1, BLOCK), np.int64)
    next_classes = np.empty((stages, seats, BLOCK), np.uint8)
    classes = np.empty((stages, seats, 1), np.uint8)
    random = np.empty(BLOCK, np.uint32)
    cards = np.empty((holes.size + len(board), BLOCK), np.uint8)
    real = np.concatenate((holes.ravel(), board))
    for stage in range(stages):
        known = holes.size + _BOARD_SIZES[stage] if stage else 0
        for row in range(known):
            cards[row] = real[row]
        deal_rest(state, random, cards, 0, known)
        for row in range(known):
            cards[row] = real[row]
        boards[stage, 0] = 0
        add_cards(cards, holes.size, len(board), boards[stage, 0])
        for seat in range(seats):
            hands[stage, seat] = 0
            add_cards(cards, seat * size, size, hands[stage, seat])
        _classify(cards, size, _BOARD_SIZES[stage], classes[stage])
        if stage + 1 < stages:
            _classify(cards, size, _BOARD_SIZES[stage + 1], next_classes[stage])
    return hands, boards, next_classes, classes


@kernel
def _masks(cards: Bytes, first: int, count: int) -> Masks:
    masks = np.zeros(BLOCK, np.int64)
    add_cards(cards, first, count, masks)
    return masks


@kernel
def _classify(cards: Bytes, size: int, board_size: int, classes: Bytes) -> None:
    """Outside hold'em a class is just the category of all the cards: any guide will do, and none can bias."""
    seats, samples = classes.shape
    made, shared = np.empty(BLOCK, np.int32), np.empty(BLOCK, np.int32)
    boards = _masks(cards, seats * size, board_size)[: padded(samples)]
    score_masks(boards, 0, board_size, True, shared)
    for seat in range(seats):
        score_masks(_masks(cards, seat * size, size)[: len(boards)] | boards, 0, size + board_size, True, made)
        for sample in range(samples):
            if size == 2:
                first, second = cards[2 * seat, sample], cards[2 * seat + 1, sample]
                classes[seat, sample] = _holdem_class(first, second, boards[sample], made[sample], shared[sample])
            else:
                classes[seat, sample] = min(made[sample] >> 26, CLASSES - 1)


@inline
def _holdem_class(first: int, second: int, board: int, value: int, board_value: int) -> int:
    """Nothing, a draw, a bottom, middle or top pair, two pair, trips, and better."""
    if not board:
        return int(_STARTING_CLASS[first, second])
    tier = tier_of(1 << first % 13, 1 << second % 13, ranks_of(board), value, board_value)
    if tier:
        return tier + 1 + (tier == 5 and value >> 26 >= STRAIGHT)
    return int(count_bits(board) < 5 and drawing_outs(BIT[first] | BIT[second], board) >= 8)


def shares(samples: DealSamples, stage: int, live: int) -> NDArray[np.float64]:
    """Each seat's share of a pot among the `live` seats (a bit for each), by sample."""
    return pot_shares(samples.values[stage], live)


@kernel
def card_variates(samples: DealSamples, stage: int, live: int) -> NDArray[np.float64]:
    """Control variates: for each seat, how the next cards moved each of its FEATURES. Each has a mean of zero.

    The features are its share of the pot, its class of hand, its best opponent's, and products of these.
    """
    before = pot_shares(samples.values[stage], live)
    after = pot_shares(samples.values[stage + 1], live)
    variates = np.zeros((len(before), FEATURES // CLASSES, CLASSES))
    for seat in range(len(before)):
        if live >> seat & 1:
            _add_variates(variates[seat], samples.classes[stage + 1], 0, seat, live, after[seat].mean(), 1.0)
            for sample in range(BLOCK):
                _add_variates(
                    variates[seat], samples.next_classes[stage], sample, seat, live, before[seat, sample], -1 / BLOCK
                )
    # "This class or better", so that a rare class borrows from the ones below it.
    for kind in range(CLASSES - 2, -1, -1):
        variates[:, :, kind] += variates[:, :, kind + 1]
    return variates.reshape(len(before), FEATURES)


@inline
def _add_variates(
    variates: NDArray[np.float64], classes: Bytes, sample: int, seat: int, live: int, share: float, weight: float
) -> None:
    own, best = classes[seat, sample], 0
    for other in range(len(classes)):
        if other != seat and live >> other & 1:
            best = max(best, classes[other, sample])
    variates[0, own] += weight * share
    variates[1, best] += weight * (1 - share)
    variates[2, own] += weight
    variates[3, best] += weight
    variates[4, min(own, best)] += weight * (2 * share - 1)
