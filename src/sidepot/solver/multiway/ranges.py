"""Ranges inside the kernels, with what is worked out about each. A row of hands is taken a part at a time."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, larger, load, store, total
from sidepot.kernels.jit import inline
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.matchups import HANDS, KINDS, WIDTH, Matchups, aligned
from sidepot.solver.multiway.realisation import TRAITS

PART = 32  # hands
PARTS = WIDTH // PART
TINY = np.float32(1e-20)
_FAINT = np.float32(2e-5)  # a holding's weight: less is dropped, so that a narrow range costs little
_HAS_EQUITY, _HAS_KINDS, _HAS_TIES = 1, 2, 4


class Ranges(NamedTuple):
    """By range, and then by hand: the range's own for `weights`, and else a rival's."""

    weights: Floats  # of each holding. Those of all 1,326 add up to 1
    present: Floats  # how much of the range can be dealt beside the hand
    equities: Floats  # the hand's, against the range
    ties: Floats
    by_kind: Floats  # the hand's equity on each kind of board
    traits: Floats  # the range's means
    known: NDArray[np.int32]  # which of the last four are up to date
    held: NDArray[np.int32]  # room for a list of hands


def new_ranges(count: int) -> Ranges:
    weights, present, equities, ties = aligned(4, count, WIDTH)
    known, held = np.zeros(count, np.int32), np.zeros(WIDTH, np.int32)
    return Ranges(weights, present, equities, ties, aligned(count * KINDS, WIDTH), aligned(count, TRAITS), known, held)


@inline
def get(table: Floats, row: int, part: int) -> Any:
    return load(table, row * WIDTH + part * PART, PART)


@inline
def put(table: Floats, row: int, part: int, hands: Any) -> None:
    store(table, row * WIDTH + part * PART, hands)


@inline
def dot(first: Floats, first_row: int, second: Floats, second_row: int) -> Any:
    sums = filled(0, PART)
    for part in range(PARTS):
        sums += get(first, first_row, part) * get(second, second_row, part)
    return total(sums)


@inline
def set_range(ranges: Ranges, which: int, matchups: Matchups) -> Any:
    """Makes a range of the weights that it has been given. Returns what they added up to."""
    weights = ranges.weights
    mass = dot(weights, which, matchups.combos, 0)
    for part in range(PARTS):
        put(weights, which, part, larger(get(weights, which, part) * (np.float32(1) / mass) - _FAINT, 0))
    scale = np.float32(1) / dot(weights, which, matchups.combos, 0)
    for part in range(PARTS):
        put(weights, which, part, get(weights, which, part) * scale)
        put(ranges.present, which, part, get(weights, which, part) + 1)
    for rank in range(13):
        with_the_card = dot(weights, which, matchups.with_card, rank)
        for part in range(PARTS):
            blocked = get(matchups.ranks, rank, part) * with_the_card
            put(ranges.present, which, part, get(ranges.present, which, part) - blocked)
    ranges.known[which] = 0
    return mass


@inline
def know_equity(ranges: Ranges, which: int, matchups: Matchups, traits: Floats) -> None:
    """`traits` count a hand once for each of its holdings."""
    if not ranges.known[which] & _HAS_EQUITY:
        _mean_against(ranges, which, matchups.wins, 1, ranges.equities)
        for trait in range(TRAITS):
            ranges.traits[which, trait] = dot(ranges.weights, which, traits, trait)
        ranges.known[which] |= _HAS_EQUITY


@inline
def know_kinds(ranges: Ranges, which: int, matchups: Matchups) -> None:
    if not ranges.known[which] & _HAS_KINDS:
        _mean_against(ranges, which, matchups.wins_by_kind, KINDS, ranges.by_kind)
        ranges.known[which] |= _HAS_KINDS


@inline
def know_ties(ranges: Ranges, which: int, matchups: Matchups) -> None:
    if not ranges.known[which] & _HAS_TIES:
        _mean_against(ranges, which, matchups.ties, 1, ranges.ties)
        ranges.known[which] |= _HAS_TIES


@inline
def _mean_against(ranges: Ranges, which: int, table: Floats, rows: int, means: Floats) -> None:
    """`table` has so many rows for each of the range's hands, and `means` for each range."""
    count = 0
    for hand in range(HANDS):
        ranges.held[count] = hand
        count += ranges.weights[which, hand] > 0
    for row in range(rows):
        for part in range(0, PARTS, 2):
            first = second = filled(0, PART)
            for nth in range(count):
                hand = np.uint32(ranges.held[nth])  # type: ignore[assignment]
                first += get(table, hand * rows + row, part) * ranges.weights[which, hand]
                second += get(table, hand * rows + row, part + 1) * ranges.weights[which, hand]
            put(means, which * rows + row, part, first / get(ranges.present, which, part))
            put(means, which * rows + row, part + 1, second / get(ranges.present, which, part + 1))
