"""The vector evaluator: sixteen hands at a time, with no tables and no branches.

A hand is four 13-bit suits, and each suit of each hand has a 16-bit lane. Values are those of `value.score`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import BITS
from sidepot.cards.holdings import MASKS
from sidepot.cards.value import FLUSH, FULL_HOUSE, ONE_PAIR, QUADS, STRAIGHT, STRAIGHT_FLUSH, TRIPS, TWO_PAIR
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised

WIDTH = 16
PADDED_MASKS = np.pad(MASKS, (0, -len(MASKS) % WIDTH))  # every holding, as `score_masks` takes them
BIT = np.array(BITS, np.int64)


def _drop_lowest(ranks: Lanes) -> Lanes:
    return ranks & (ranks - 1)


def _highest(ranks: Lanes, of_at_most: int) -> Lanes:
    for _ in range(of_at_most - 1):
        rest = _drop_lowest(ranks)
        ranks = ranks.unless(rest > 0, rest)
    return ranks


def _best_straight(ranks: Lanes) -> Lanes:
    run = (ranks << 1) | (ranks >> 12)  # the ace plays low too
    for step in (1, 2, 1):
        run &= run >> step
    return run & ((run >> 1) ^ 0x7FFF)


def score_suits(suits: Sequence[Lanes], size: Lanes, flushes: Lanes | None = None) -> Lanes:
    """The 32-bit values of hands of `size` cards. Where `flushes` is 0, suits don't count.

    Each better category overrides the ones before it.
    """
    c, d, h, s = suits
    zero = c.filled(0)
    ranks, quads = c | d | h | s, c & d & h & s
    paired = (c & d) | (h & s) | ((c | d) & (h | s))
    trips = _highest((c & d & (h | s)) | (h & s & (c | d)), of_at_most=2)
    flush = flush_size = zero
    too_few = size.filled(4) if flushes is None else size.filled(4).unless(flushes < 1, 13)
    for suit in suits:
        count = suit.count()
        flush, flush_size = flush.unless(count > too_few, suit), flush_size.unless(count > too_few, count)

    upper_pairs = _drop_lowest(paired)
    three_pairs = _drop_lowest(upper_pairs) > 0
    pairs = paired.unless(three_pairs, upper_pairs)
    # Each card past the fifth pushes out the lowest kicker. A third pair spends two cards on one rank.
    kickers = ranks ^ pairs
    kickers &= kickers - (size > 6)
    kickers = (kickers & (kickers - (size > 5))).unless(three_pairs, kickers)

    straight = _best_straight(ranks.unless(flush > 0, flush))
    five_suited = flush.unless(flush_size > 5, _drop_lowest(flush))
    five_suited = five_suited.unless(flush_size > 6, _drop_lowest(five_suited))
    filler = _highest(paired ^ trips, of_at_most=2)

    category, main, rest = zero.unless(paired > 0, ONE_PAIR).unless(upper_pairs > 0, TWO_PAIR), pairs, kickers
    for made, its_category, its_main, its_rest in [
        (trips > 0, TRIPS, trips, kickers),
        (straight > 0, STRAIGHT, straight, zero),
        (flush > 0, FLUSH, five_suited, zero),
        ((trips > 0) & (filler > 0), FULL_HOUSE, trips, filler),
        (quads > 0, QUADS, quads, _highest(ranks ^ quads, of_at_most=3)),
        ((flush > 0) & (straight > 0), STRAIGHT_FLUSH, straight, zero),
    ]:
        category, main = category.unless(made, its_category), main.unless(made, its_main)
        rest = rest.unless(made, its_rest)

    low, high = (main << 13) | rest, (category << 10) | (main >> 3)
    return low.pick((lane + half for lane in range(len(low)) for half in (0, len(low))), high).recut(32)


def bit_places(cards: Lanes) -> Lanes:
    """From card numbers to their bits' places in a mask, where each suit takes 16 bits and not 13."""
    places = cards
    for ace in (12, 25, 38):
        places += cards.filled(0).unless(cards > ace, 3)
    return places


def split_suits(masks: Lanes) -> list[Lanes]:
    """From 64-bit masks to one vector per suit."""
    shorts = masks.recut(16)
    return [shorts.pick(range(suit, len(shorts), 4)) for suit in range(4)]


@vectorised
def _score_block(masks: Memory, shared: Lanes, size: Lanes, flushes: Lanes, values: Memory, start: Lanes) -> None:
    values.store(start, score_suits(split_suits(masks.load(start, WIDTH) | shared), size, flushes))


@inline
def padded(count: int) -> int:
    """Rounded up to whole vectors."""
    return count + -count % WIDTH


@kernel
def score_masks(masks: NDArray[np.int64], shared: int, size: int, flushes: bool, values: NDArray[np.int32]) -> None:
    """Scores each mask joined with the `shared` cards, `size` cards in all. Lengths are multiples of WIDTH."""
    for start in range(0, len(masks), WIDTH):
        _score_block(masks, shared, size, flushes, values, start)
