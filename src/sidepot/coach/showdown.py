"""Who wins: values for many hands at once, and deals of several ranges that share no card."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.draws import count_bits
from sidepot.cards.evaluator import BIT, WIDTH, score_masks
from sidepot.cards.holdings import HOLDINGS, Holdings, Masks, Weights, index_of
from sidepot.cards.jit import inline, kernel
from sidepot.cards.omaha import score_omaha
from sidepot.coach.hands import Hands, masks_of

Values = NDArray[np.int32]


def values_of(holes: Masks, boards: Masks | int, hole_cards: int, board_cards: int = 5) -> Values:
    """The two arrays are broadcast together. A hand that clashes with its board gets a value that means nothing."""
    shape = np.broadcast_shapes(holes.shape, np.shape(boards))
    count = int(np.prod(shape))
    values = np.empty(count + 2 * WIDTH - count % WIDTH, np.int32)
    first = np.zeros(len(values), np.int64)
    if hole_cards == 4:
        second = np.zeros(len(values), np.int64)
        first[:count].reshape(shape)[...], second[:count].reshape(shape)[...] = holes, boards
        score_omaha(first, second, 0, True, values)
    else:
        np.bitwise_or(holes, boards, out=first[:count].reshape(shape))
        score_masks(first, 0, 5 if hole_cards == 5 else hole_cards + board_cards, True, values)
    return values[:count].reshape(shape)


def leading(hole: Cards, board: Cards, more: Holdings, ranges: Iterable[Hands]) -> Weights:
    """For each row of cards added to the board: the chance that the hand is then the best, with ties as halves."""
    new, size = masks_of(more)[:, None], len(board) + more.shape[1]
    boards, best = new | mask_of(board), np.ones(len(new))
    own = values_of(np.array([mask_of(hole)]), boards, len(hole), size)
    for hands in ranges:
        weights = hands.weights * (hands.rows.taken & new == 0)
        halves = 1 + np.sign(own - values_of(hands.rows.final, boards, len(hole), size))
        best *= (weights * halves).sum(axis=1) / np.maximum(2 * weights.sum(axis=1), 1e-300)
    return best


def room_for(seat: int, ranges: Mapping[int, Hands]) -> Weights | float:
    """In hold'em, the chance that each of the seat's holdings is clear of the others' cards. Exact for one other."""
    cards, room = ranges[seat].rows.cards, 1.0
    if len(ranges) == 1 or cards.shape[1] > 2:
        return room
    for other, hands in ranges.items():
        if other != seat:
            room = room * np.maximum(_clear_of(hands)[index_of(cards)], 1e-12)
    return room


def _clear_of(hands: Hands) -> Weights:
    if hands.clear is None:
        weights = np.bincount(index_of(hands.rows.cards), hands.weights / hands.weights.sum(), len(HOLDINGS))
        held = np.bincount(HOLDINGS.ravel(), weights.repeat(2), 52)
        hands.clear = 1 - held[HOLDINGS[:, 0]] - held[HOLDINGS[:, 1]] + weights
    return hands.clear


class Deals:
    """Many deals of every range and of the cards to come. Their weights make up for the cards that ranges share."""

    def __init__(
        self,
        ranges: Mapping[int, tuple[Masks, Weights]],
        hole: int,
        board: int,
        seen: int,
        size: int,
        count: int,
        random: Generator,
    ) -> None:
        """`size` is the number of cards in a hand. `hole` has fewer where the viewer is yet to draw."""
        starts = np.cumsum([0, *(len(masks) for masks, _ in ranges.values())])
        masks = np.concatenate([masks for masks, _ in ranges.values()])
        ends = np.concatenate([np.cumsum(weights) / weights.sum() for _, weights in ranges.values()])
        to_come, tries = 5 - (hole if size == 5 else board).bit_count(), 1 + (len(ranges) - 1) * size // 2
        held, coming, self.weights = _deal(
            masks, ends, starts, seen, to_come, count, tries, int(random.integers(2**62))
        )
        holes, boards = (coming | hole, 0) if size == 5 else (np.full(count, hole), coming | board)
        self._own = values_of(holes, boards, size)
        self._others = dict(zip(ranges, values_of(held, boards, size), strict=True))

    def shares(self, seats: Collection[int]) -> Weights:
        """Of a pot that these opponents contest, in each deal."""
        others = np.array([self._others[seat] for seat in seats])
        return np.asarray((self._own >= others.max(axis=0)) / (1 + (others == self._own).sum(axis=0)))


@kernel
def _deal(
    masks: Masks, ends: Weights, starts: NDArray[np.int64], seen: int, to_come: int, count: int, tries: int, seed: int
) -> tuple[Masks, Masks, Weights]:
    """Each range is tried several times, and the share of tries that fit goes into the deal's weight."""
    held, coming = np.zeros((len(starts) - 1, count), np.int64), np.zeros(count, np.int64)
    weights, state = np.ones(count), np.uint64(seed)
    for deal in range(count):
        used = seen
        for seat in range(len(held)):
            own, fits, attempts = ends[starts[seat] : starts[seat + 1]], 0, tries if seat else 1
            for _ in range(attempts):
                state, roll = _next(state)
                mask = masks[starts[seat] + min(np.searchsorted(own, roll, side="right"), len(own) - 1)]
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


@inline
def _next(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's 64-bit congruential generator. Numba's own has one state for each thread, which callers would share."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, float(state >> np.uint64(11)) / 2.0**53
