"""A starting hand's rank is the share of all hands that are at least as good: 0.005 for aces, and 1 for the worst."""

from functools import cache
from itertools import combinations, islice

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import HIGH_RANK, INDEX, LOW_RANK, Holdings, Weights, index_of
from sidepot.cards.ranges import Range
from sidepot.cards.starting_hands import starting_equity

# From the best down. Within each, and below the last, hands go by their equity against three random hands.
_HOLDEM_ORDER = (
    "QQ+",
    "AK",
    "TT+, AQs",
    "88+, AJs, AQo, KQs",
    "66+, ATs, AJo, KTs+, QTs+, JTs, KQo",
    "22+, A2s+, ATo, KJo, T9s, 98s",
    "K9s, Q9s, J9s, T8s, 87s, 76s, 65s, KTo, QTo+, JTo",
    "A7o+, K5s+, Q8s, J8s, 97s, 86s, 54s, T9o",
    "A2o+, K2s+, K9o, 75s, 98o",
)
_FIRST, _SECOND = np.triu_indices(4, 1)
_ACE = 12
_ACES = 0.25  # on top of their equity: they are the one pair that wins an Omaha pot unimproved
_TRIPS = 0.45  # three of a rank make three pairs, and are worth less than one


def starting_ranks(holdings: Holdings) -> Weights:
    """For hold'em or Omaha."""
    if holdings.shape[1] == 2:
        return _holdem_ranks().take(index_of(holdings))
    return _share_at_least(_omaha_points(holdings), _omaha_field())


def two_card_parts(holdings: Holdings) -> NDArray[np.intp]:
    """The six hold'em holdings in each Omaha hand, by index."""
    return INDEX[holdings[:, _FIRST], holdings[:, _SECOND]]


@cache
def _holdem_ranks() -> Weights:
    bands = [(len(_HOLDEM_ORDER) - nth) * Range.parse(band).weights for nth, band in enumerate(_HOLDEM_ORDER)]
    points = np.max(bands, axis=0) + starting_equity(3)
    return _share_at_least(points, np.sort(points))


def _share_at_least(points: Weights, field: Weights) -> Weights:
    return 1 - np.searchsorted(field, points) / len(field)


def _omaha_points(holdings: Holdings) -> Weights:
    parts = two_card_parts(holdings)
    pairs = (HIGH_RANK[parts] == LOW_RANK[parts]).sum(axis=1)
    points = _part_points()[parts].sum(axis=1) * np.where(pairs > 2, _TRIPS, 1)
    return np.asarray(points.round(6))  # so that the order of the cards can't matter


@cache
def _part_points() -> Weights:
    return np.asarray(starting_equity(5) + _ACES * (LOW_RANK == _ACE))


@cache
def _omaha_field() -> Weights:
    """The points of an even sample of all hands, in order."""
    return np.sort(_omaha_points(np.array(list(islice(combinations(range(52), 4), 0, None, 53)), np.uint8)))
