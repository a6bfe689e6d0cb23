"""Random cards in vector lanes, a block of deals at a time, without rejection."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import bit_places
from sidepot.cards.holdings import Masks
from sidepot.kernels.jit import inline
from sidepot.kernels.lanes import Lanes, Memory, vectorised

BLOCK = 256  # deals
STREAMS = 8

Bytes = NDArray[np.uint8]


@vectorised
def next_random(state: Memory, out: Memory, at: Lanes) -> None:
    """A step of several SFC64 generators side by side. `out` is of 32-bit numbers."""
    a, b, c, counter = (state.load(word * STREAMS, STREAMS) for word in range(4))
    result = a + b + counter
    for word, new in enumerate([b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + result, counter + 1]):
        state.store(word * STREAMS, new)
    out.store(at, result.recut(32))


@inline
def refill(state: NDArray[np.uint64], random: NDArray[np.uint32]) -> None:
    for at in range(0, len(random), 2 * STREAMS):
        next_random(state, random, at)


@vectorised
def _draw_places(random: Memory, left: Lanes, cards: Memory, row: Lanes, at: Lanes) -> None:
    """Places from 0 to `left` - 1, each even to a part in a hundred million: the high word of a 32-bit product."""
    halves = random.load(at, 32).recut(16)
    low, high = (halves.pick(range(half, 64, 2)) for half in (0, 1))
    carry, partial = ((low.resize(32) * left) >> 16).resize(16), high * left
    whole = ((high.resize(32) * left) >> 16).resize(16)
    overflowed = ((partial + carry) ^ 0x8000) < (partial ^ 0x8000)
    cards.store(row * BLOCK + at, whole.unless(overflowed, whole + 1).resize(8))


@vectorised
def _close_gap(cards: Memory, taken: Lanes, row: Lanes) -> None:
    """From a place in the deck to a place in the deck without the taken card."""
    place = cards.load(row * BLOCK, BLOCK)
    cards.store(row * BLOCK, place.unless(place > cards.load(taken * BLOCK, BLOCK), place - 1))


@vectorised
def _open_gap(cards: Memory, taken: Lanes, row: Lanes) -> None:
    """The reverse of `_close_gap`."""
    place = cards.load(row * BLOCK, BLOCK)
    cards.store(row * BLOCK, (place + 1).unless(place < cards.load(taken * BLOCK, BLOCK), place))


@vectorised
def _add_card(cards: Memory, row: Lanes, masks: Memory, at: Lanes) -> None:
    shift = bit_places(cards.load(row * BLOCK + at, 32)).resize(64)
    masks.store(at, masks.load(at, 32) | (shift.filled(1) << shift))


@inline
def deal_rest(state: NDArray[np.uint64], random: NDArray[np.uint32], cards: Bytes, first: int, known: int) -> None:
    """Fills the rows of `cards` after the first `known` with a fair deal of the other cards, a deal to a column.

    Each card is a place in the deck as the rows before left it. The first rows are fixed cards, from high to low.
    The other known rows are left as such places, and no longer name their cards.
    """
    for taken in range(known):
        for row in range(max(taken + 1, first), known):
            _close_gap(cards, taken, row)
    for row in range(known, len(cards)):
        refill(state, random)
        for at in range(0, BLOCK, 32):
            _draw_places(random, 52 - row, cards, row, at)
    for taken in range(len(cards) - 2, -1, -1):
        for row in range(max(taken + 1, known), len(cards)):
            _open_gap(cards, taken, row)


@inline
def add_cards(cards: Bytes, first: int, count: int, masks: Masks) -> None:
    for row in range(first, first + count):
        for at in range(0, BLOCK, 32):
            _add_card(cards, row, masks, at)
