"""Kernels that rank every holding on each way that a board can end, and count which buckets beat which."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import HOLDINGS, Masks
from sidepot.kernels.floats import filled
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.matchups import HANDS, KINDS, WIDTH
from sidepot.solver.multiway.ranges import PART, get, put

# A holding's level is the first of these that it is within, among all holdings, or else the one after the last.
TOP_SHARES = np.array([0.003, 0.008, 0.02, 0.05, 0.1, 0.18, 0.3, 0.4, 0.52, 0.66, 0.82])
_KIND = np.array([0, 0, 0, 1, 2, 3, 4, 4, 4, 5, 5, 5])  # by level
_BLOCKED = -1


@kernel
def rank_holdings(boards: Masks, cards: int) -> tuple[NDArray[np.int16], NDArray[np.int8], NDArray[np.int32]]:
    """Places, from the weakest up, and levels, by board and holding. Then how often each holding is at each level."""
    places = np.full((len(boards), len(HOLDINGS)), _BLOCKED, np.int16)
    levels = np.full((len(boards), len(HOLDINGS)), _BLOCKED, np.int8)
    counts = np.zeros((len(HOLDINGS), len(TOP_SHARES) + 1), np.int32)
    for row, board in enumerate(boards):
        own, beats = percentiles(board, cards)
        level_of = np.searchsorted(TOP_SHARES, 1 - beats)
        _promote(own, beats)
        for holding, place in enumerate(own):
            if place != _BLOCKED:
                places[row, holding], levels[row, holding] = place, level_of[place]
                counts[holding, level_of[place]] += 1
    return places, levels, counts


@kernel
def _promote(places: NDArray[np.int64], beats: NDArray[np.float64]) -> None:
    """Gives the top place to each holding that shares a card with all that are better."""
    top = len(beats) - 1
    lowest = max(int(np.searchsorted(beats, 0.85)) - 1, 0)  # two cards block under a tenth of the holdings
    strong = np.flatnonzero(places >= lowest)
    better = np.zeros((top + 1 - lowest, 53), np.int32)  # by place: the better holdings with each card, and in all
    for holding in strong:
        if places[holding] > lowest:
            for column in (np.int64(HOLDINGS[holding, 0]), np.int64(HOLDINGS[holding, 1]), 52):
                better[places[holding] - 1 - lowest, column] += 1
    for row in range(len(better) - 2, -1, -1):
        for column in range(53):
            better[row, column] += better[row + 1, column]
    for holding in strong:
        row = places[holding] - lowest
        if better[row, 52] == better[row, HOLDINGS[holding, 0]] + better[row, HOLDINGS[holding, 1]]:
            places[holding] = top


@kernel
def count_showdowns(
    places: NDArray[np.int16], levels: NDArray[np.int8], buckets: NDArray[np.intp]
) -> tuple[Floats, Floats, Floats, Floats]:
    """Wins, with a tie as half, and meetings, by bucket, kind and rival's bucket. Then ties, and each kind's count."""
    parts, rows = buckets.max() // PART + 1, places.max() + 1
    wins, meetings = np.zeros((HANDS * KINDS, WIDTH), np.float32), np.zeros((HANDS * KINDS, WIDTH), np.float32)
    ties, kinds = np.zeros((HANDS, WIDTH), np.float32), np.zeros(HANDS * KINDS, np.float32)
    held, beaten = np.zeros((rows, WIDTH), np.float32), np.zeros((rows + 1, WIDTH), np.float32)
    by_kind, cells = np.zeros(HANDS * KINDS, np.float32), np.empty(len(buckets), np.intp)
    for board in range(len(places)):
        found = 0
        for holding, place in enumerate(places[board]):
            if place != _BLOCKED:
                cells[found] = holding  # one for each place and bucket
                found += held[place, buckets[holding]] == 0
                held[place, buckets[holding]] += 1
        for part in range(parts):
            below = filled(0, PART)
            for place in range(rows):
                put(beaten, place, part, below + get(held, place, part) * 0.5)
                below += get(held, place, part)
            put(beaten, rows, part, below)
        for holding in cells[:found]:
            place, bucket = int(places[board, holding]), buckets[holding]
            row = bucket * KINDS + _KIND[levels[board, holding]]
            by_kind[row] += held[place, bucket]
            _add(wins, row, beaten, place, held[place, bucket], parts)
            _add(ties, bucket, held, place, held[place, bucket], parts)
        for row in range(len(by_kind)):
            if by_kind[row]:
                _add(meetings, row, beaten, rows, by_kind[row], parts)
                kinds[row] += by_kind[row]
                by_kind[row] = 0
        for holding in cells[:found]:
            held[places[board, holding], buckets[holding]] = 0
    shape = HANDS, KINDS, WIDTH
    by_rival = wins.reshape(shape)[..., :HANDS], meetings.reshape(shape)[..., :HANDS], ties[:, :HANDS]
    return by_rival[0], by_rival[1], by_rival[2], kinds.reshape(HANDS, KINDS)


@inline
def _add(sums: Floats, row: int, source: Floats, source_row: int, times: float, parts: int) -> None:
    for part in range(parts):
        put(sums, row, part, get(sums, row, part) + get(source, source_row, part) * times)
