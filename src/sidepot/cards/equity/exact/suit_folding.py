"""Every runout for known hands, with those that differ only in suits that make no flush folded into one.

Most boards give nobody a flush, and there only ranks matter. So count every board by its ranks with flushes ignored,
then correct for the boards that have enough of one suit: take their count by ranks away, and add them with flushes.
Before the flop that leaves about 40,000 kinds of board out of 1.7 million.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.hand_classes.draws import EVERY_SUIT, count_bits
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.value import ALL_RANKS
from sidepot.kernels.jit import inline

MOST_BY_RANKS = comb(17, 5)
MOST_SUITED = 4 * (comb(13, 3) * comb(14, 2) + comb(13, 4) * 13 + comb(13, 5))


@inline
def by_ranks(deck: int, cards: int, masks: Masks, counts: Weights, tops: NDArray[np.int64]) -> int:
    """One set of this many cards for each choice of ranks, with the number of sets like it. Returns how many."""
    masks[0], counts[0], tops[0], end = 0, 1.0, 0, 1
    for _ in range(cards):
        # Each set grows by a card of its top rank or higher. The longer sets go after the old ones, then move down.
        start = end
        for old in range(start):
            for rank in range(tops[old], 13):
                of_rank = deck & EVERY_SUIT << rank
                left = of_rank & ~masks[old]
                if left:
                    masks[end], tops[end] = masks[old] | left & -left, rank
                    counts[end] = counts[old] * count_bits(left) / count_bits(masks[end] & of_rank)
                    end += 1
        end -= start
        for new in range(end):
            masks[new], counts[new], tops[new] = masks[start + new], counts[start + new], tops[start + new]
    return end


@inline
def suited(
    deck: int,
    cards: int,
    suit: int,
    at_least: int,
    masks: Masks,
    counts: Weights,
    rest: tuple[Masks, Weights, NDArray[np.int64]],
) -> int:
    """The sets with at least this many cards of the suit: those exactly, and the others by ranks."""
    own = deck & ALL_RANKS << 16 * suit
    end = 0
    rest_masks, rest_counts, tops = rest
    for length in range(max(at_least, 0), cards + 1):
        kinds = by_ranks(deck ^ own, cards - length, rest_masks, rest_counts, tops)
        choices = by_ranks(own, length, rest_masks[kinds:], rest_counts[kinds:], tops[kinds:])
        for choice in rest_masks[kinds : kinds + choices]:
            more_masks, more_counts = masks[end:], counts[end:]
            for kind in range(kinds):
                more_masks[kind], more_counts[kind] = choice | rest_masks[kind], rest_counts[kind]
            end += kinds
    return end
