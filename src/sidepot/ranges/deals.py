"""Several ranges at once: their blockers, and deals of them that share no card."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import Holdings, Masks, Weights, index_of
from sidepot.cards.showdown import pot_share, showdown_table, showdown_values
from sidepot.kernels.jit import inline, kernel
from sidepot.ranges.weighted import WeightedRange, masks_of
from sidepot.rules import Game

_GUIDES = 2048  # a power of two, so that a slice's start is exact


def leading(game: Game, hole: Cards, board: Cards, more: Holdings, ranges: Iterable[WeightedRange]) -> Weights:
    """For each row of cards added to the board: the chance that the hand is then the best, with ties as halves."""
    new = masks_of(more)
    boards = new | mask_of(board)
    size = len(hole) + len(board) + more.shape[1]
    own = showdown_table(game.ranking, np.array([mask_of(hole)]), boards, size)
    best = np.ones(len(new))
    for hands in ranges:
        weights = hands.weights * (hands.rows.taken & new[:, None] == 0)
        halves = 1 + np.sign(own - showdown_table(game.ranking, hands.rows.final, boards, size))
        best *= (weights * halves).sum(axis=1) / np.maximum(2 * weights.sum(axis=1), 1e-300)
    return best


def unblocked_odds(seat: int, ranges: Mapping[int, WeightedRange]) -> Weights | float:
    """In hold'em, the chance that no other range blocks each of the seat's holdings. Exact for one other."""
    cards, unblocked = ranges[seat].rows.cards, 1.0
    if len(ranges) == 1 or cards.shape[1] > 2:
        return unblocked
    for other, hands in ranges.items():
        if other != seat:
            unblocked = unblocked * np.maximum(hands.unblocked[index_of(cards)], 1e-12)
    return unblocked


class SampledDeals:
    """Many deals of every range and of the cards to come. Their weights make up for the cards that ranges share."""

    def __init__(
        self,
        ranges: Mapping[int, tuple[Masks, Weights]],
        hole: int,
        board: int,
        seen: int,
        game: Game,
        count: int,
        random: Generator,
    ) -> None:
        """`hole` is short of cards where the hero is yet to draw."""
        starts = np.cumsum([0, *(len(masks) for masks, _ in ranges.values())])
        masks = np.concatenate([masks for masks, _ in ranges.values()])
        ends = np.concatenate([np.cumsum(weights) / weights.sum() for _, weights in ranges.values()])
        size = game.hole_cards + game.board_cards
        to_come = size - (hole | board).bit_count()
        tries = 1 + (len(ranges) - 1) * game.hole_cards // 2
        held, coming, self.weights = _deal(
            masks, ends, starts, seen, to_come, count, tries, int(random.integers(2**62))
        )
        holes, boards = (coming | hole, 0) if game.draws else (np.full(count, hole), coming | board)
        self._own = showdown_values(game.ranking, holes, boards, size)
        self._others = dict(zip(ranges, showdown_values(game.ranking, held, boards, size), strict=True))

    def shares(self, seats: Collection[int]) -> Weights:
        """Of a pot that these opponents contest, in each deal."""
        return pot_share(self._own, np.array([self._others[seat] for seat in seats]))


@kernel
def _deal(
    masks: Masks, ends: Weights, starts: NDArray[np.int64], seen: int, to_come: int, count: int, tries: int, seed: int
) -> tuple[Masks, Masks, Weights]:
    """Each range is tried several times, and the share of tries that fit goes into the deal's weight."""
    held, coming = np.zeros((len(starts) - 1, count), np.int64), np.zeros(count, np.int64)
    weights, state = np.ones(count), np.uint64(seed)
    guides = _guides(ends, starts)
    for deal in range(count):
        used = seen
        for seat in range(len(held)):
            last, fits = starts[seat + 1] - 1, 0
            attempts = tries if seat else 1
            for _ in range(attempts):
                state, roll = _next(state)
                row = guides[seat, int(roll * _GUIDES)]
                while row < last and ends[row] <= roll:
                    row += 1
                mask = masks[row]
                if not mask & used:
                    held[seat, deal], fits = mask, fits + 1
            used |= held[seat, deal]
            weights[deal] *= fits / attempts
        new = 0
        while count_bits(new) < to_come:
            state, roll = _next(state)
            new |= BIT[int(roll * 52)] & ~used
        coming[deal] = new
    return held, coming, weights


@kernel
def _guides(ends: Weights, starts: NDArray[np.int64]) -> NDArray[np.int64]:
    """By range, for each equal slice of the rolls: the row at which to start looking. It saves a binary search."""
    guides = np.empty((len(starts) - 1, _GUIDES), np.int64)
    for seat in range(len(guides)):
        row = starts[seat]
        for nth in range(_GUIDES):
            while row < starts[seat + 1] - 1 and ends[row] <= nth / _GUIDES:
                row += 1
            guides[seat, nth] = row
    return guides


@inline
def _next(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's 64-bit congruential generator. Numba's own has one state for each thread, which callers would share."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, float(state >> np.uint64(11)) / 2.0**53
