"""`evaluate_many`: from an array of cards to the vector evaluator."""

from collections.abc import Callable
from functools import reduce
from operator import add, or_

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sidepot.cards.card import parse_cards, require_distinct
from sidepot.cards.evaluators.vector import WIDTH, bit_places, padded, score_suits, split_suits
from sidepot.cards.value import ALL_RANKS
from sidepot.errors import InvalidError, SidepotError
from sidepot.kernels.jit import kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised

_CHUNK = 1024  # hands: their masks stay in the first-level cache
_OVERREAD = 16  # bytes that a load may reach past its hands


def evaluate_many(cards: ArrayLike) -> NDArray[np.int32]:
    """The value of each row of an (n, 5..7) array of cards, numbered `suit * 13 + rank`. Higher wins.

    Values equal `int(evaluate(row))`. A contiguous array of bytes is the fastest input.
    """
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise InvalidError("every hand must have the same number of cards") from None
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        raise InvalidError(f"expected a row of 5 to 7 cards for each hand, and got the shape {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise InvalidError(f"cards must be whole numbers from 0 to 51, not {hands.dtype}")

    flat = np.ascontiguousarray(hands, hands.dtype.newbyteorder("=")).reshape(-1).view(f"u{hands.itemsize}")
    values = np.empty(len(hands) + WIDTH, np.int32)
    if (start := _score_cards(flat, hands.shape[1], values)) >= 0:
        for row in range(start, start + _CHUNK):
            try:
                require_distinct(parse_cards(hands[row].tolist()))
            except SidepotError as error:
                raise type(error)(f"row {row}: {error}") from None
    return values[: len(hands)]


def _mask_builder(size: int) -> Callable[..., int]:
    @vectorised
    def build_masks(cards: Memory, masks: Memory, hand: Lanes) -> None:
        """Four hands, two in each half of a vector, because byte shuffles are cheap only within a half."""
        start = hand * size
        place = bit_places(cards.load(start, 16).join(cards.load(start + 2 * size, 16)))
        firsts = (0, size, 16, 16 + size)
        places = [
            place.pick(lane for first in firsts for lane in [first + nth] + [32] * 7).recut(64) for nth in range(size)
        ]
        masks.store(hand, reduce(or_, [shift.filled(1) << shift for shift in places]))

    return build_masks


_masks_of_five, _masks_of_six, _masks_of_seven = map(_mask_builder, (5, 6, 7))


@vectorised
def _score_checked(masks: Memory, size: Lanes, values: Memory, start: Lanes) -> Lanes:
    """Returns non-zero if a hand is short of cards, as a repeated or impossible card leaves it."""
    c, d, h, s = split_suits(masks.load(start, WIDTH))
    suits = [c, d, h, s & ALL_RANKS]
    values.store(start, score_suits(suits, size))
    return (reduce(add, [suit.count() for suit in suits]) < size).recut(WIDTH).either()


@kernel
def _score_cards(cards: NDArray[np.unsignedinteger], size: int, values: NDArray[np.int32]) -> int:
    """Returns the start of the first chunk that holds a bad hand, or -1."""
    chunk = np.zeros(_CHUNK * size + _OVERREAD, np.uint8)
    masks = np.empty(_CHUNK, np.int64)
    for start in range(0, len(cards) // size, _CHUNK):
        source = cards[start * size : (start + _CHUNK) * size]
        for index in range(len(source)):
            chunk[index] = min(source[index], np.uint8(52))
        hands = padded(len(source) // size)
        for index in range(len(source), hands * size):
            chunk[index] = index % size
        for hand in range(0, hands, 4):
            if size == 7:
                _masks_of_seven(chunk, masks, hand)
            elif size == 6:
                _masks_of_six(chunk, masks, hand)
            else:
                _masks_of_five(chunk, masks, hand)
        bad, scored = 0, values[start:]
        for hand in range(0, hands, WIDTH):
            bad |= _score_checked(masks, size, scored, hand)
        if bad:
            return start
    return -1
