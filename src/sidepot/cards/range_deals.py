"""One deal of a holding from each of several ranges."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from random import Random

from sidepot.cards.card import DECK, Cards, mask_of
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.cards.ranges import Range
from sidepot.errors import IllegalError, InvalidError, quoted

_MOST_TRIES = 50_000

_parsed = lru_cache(maxsize=64)(Range.parse)  # a search asks thousands of times


def deal_from_ranges(ranges: Mapping[int, Range | str], seen: Collection[int], random: Random) -> dict[int, Cards]:
    """By seat. A clash starts the whole deal again, so each deal's chance is in proportion to its weights' product."""
    blocked = mask_of(seen)
    ends = {seat: _running_weights(seat, ranges[seat], blocked) for seat in sorted(ranges)}
    for _ in range(_MOST_TRIES):
        rows, taken = {}, 0
        for seat, own in ends.items():
            rows[seat] = own.searchsorted(random.random(), side="right")
            if taken & MASKS[rows[seat]]:
                break
            taken |= MASKS[rows[seat]]
        else:
            return {seat: tuple([DECK[card] for card in HOLDINGS[row]]) for seat, row in rows.items()}
    raise IllegalError(f"the ranges need the same cards: none of {_MOST_TRIES:,} deals gave each seat its own")


def _running_weights(seat: int, hands: Range | str, blocked: int) -> Weights:
    """Up to 1."""
    if not isinstance(hands, Range | str):
        raise InvalidError(f'the range of seat {seat} must be a Range, or text like "QQ+, AK", not {quoted(hands)}')
    weights = (_parsed(hands) if isinstance(hands, str) else hands).weights
    ends: Weights = (weights * (MASKS & blocked == 0)).cumsum()
    if not ends[-1]:
        raise IllegalError(f"the range of seat {seat} has no holding without a card that is already in view")
    ends /= ends[-1]
    return ends
