"""Every holding against a whole range, a board at a time.

On one board a holding's value follows from its two ranks, or else from what it has of the one suit that can make a
flush. So there are only 91 + 92 slots to score, and to sort. The range's weight is stacked up in that order, in total
and for each card. What a holding beats is then three look-ups: the total below it, less what its own two cards block.
"""

from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import WIDTH, score_suits
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import HOLDINGS, MASKS, Masks, Weights
from sidepot.cards.value import ALL_RANKS
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised

_HALF = 96  # slots for ranks, then as many for flushes: whole vectors of each
SLOTS = 2 * _HALF
_TOTAL, _COLUMNS = 52, 56
_NO_SUIT = 4
_NOWHERE = SLOTS - 1  # a spare slot, for holdings that the board rules out
_ABOVE_ALL = 2**31 - 1

_PAIRS = list(combinations_with_replacement(range(13), 2))
_SUITED = [ranks for size in range(3) for ranks in combinations(range(13), size)]
_SLOT_RANKS = np.zeros((3, _HALF), np.uint16)  # one rank, the other, and the ranks held in the flush suit
_SLOT_RANKS[:2, : len(_PAIRS)] = 1 << np.array(_PAIRS).T
_SLOT_RANKS[2, : len(_SUITED)] = [sum(1 << rank for rank in ranks) for ranks in _SUITED]


def _facts() -> NDArray[np.uint8]:
    """For each holding: its cards, its slot by ranks, and its slot for each flush suit or none."""
    pairs, suited = ({ranks: slot for slot, ranks in enumerate(kinds)} for kinds in (_PAIRS, _SUITED))
    rows = []
    for high, low in HOLDINGS.tolist():
        held = [tuple(card % 13 for card in (low, high) if card // 13 == suit) for suit in range(_NO_SUIT + 1)]
        by_ranks = pairs[min(high % 13, low % 13), max(high % 13, low % 13)]
        by_suit = [_HALF + suited[ranks] for ranks in held]
        rows.append([high, low, by_ranks, *by_suit])
    return np.array(rows, np.uint8)


_FACTS = _facts()


class Side(NamedTuple):
    """Some holdings, packed for the sweep."""

    masks: Masks
    facts: NDArray[np.uint8]
    weights: Weights


def side(weights: Weights) -> tuple[Side, NDArray[np.intp]]:
    """The holdings that have weight, and which they are."""
    held = (weights > 0).nonzero()[0]
    return Side(MASKS[held], _FACTS.take(held, axis=0), weights[held]), held


EVERY_HOLDING = side(np.ones(len(HOLDINGS)))[0]


class SweepScratch(NamedTuple):
    """Working space."""

    values: NDArray[np.int32]  # by slot
    places: NDArray[np.int32]  # by slot: the rows of `stack` that hold all it beats (high half) and beats or ties
    held: NDArray[np.int32]  # the values of the slots that the range holds
    slots: NDArray[np.uint8]  # and those slots
    order: NDArray[np.uint8]
    marks: NDArray[np.uint8]  # by slot: whether the range holds it
    slot_of: NDArray[np.uint8]  # by holding in the range
    loose: NDArray[np.float64]  # weight by slot and card
    stack: NDArray[np.float64]  # running sums of that, from the worst slot up


@kernel
def new_scratch() -> SweepScratch:
    ints, small = np.zeros((3, SLOTS + 4), np.int32), np.zeros((4, len(MASKS)), np.uint8)
    loose = np.zeros((SLOTS, _COLUMNS))
    stack = np.empty((SLOTS + 1, _COLUMNS))
    stack[0] = 0.0
    return SweepScratch(ints[0], ints[2], ints[1], small[0], small[1], small[2], small[3], loose, stack)


@vectorised
def _score_ranks(ranks: Memory, c: Lanes, d: Lanes, h: Lanes, s: Lanes, size: Lanes, values: Memory, at: Lanes) -> None:
    """The board comes as the ranks that it has once, twice, three and four times or more."""
    layers = [layer.resize(16).spread(WIDTH) for layer in (c, d, h, s)]
    for row in (0, 1):
        rank = ranks.load(at + row * _HALF, WIDTH)
        layers = [layers[0] | rank] + [layers[depth] | (layers[depth - 1] & rank) for depth in (1, 2, 3)]
    values.store(at, score_suits(layers, size, flushes=size.filled(0)))


@vectorised
def _score_flushes(ranks: Memory, board: Lanes, size: Lanes, values: Memory, at: Lanes) -> None:
    suit = ranks.load(at + 2 * _HALF, WIDTH) | board
    scored = score_suits([suit, *[suit.filled(0)] * 3], size)
    values.store(at + _HALF, scored.unless(suit.count() < 5, 0))


@vectorised
def _clear_places(places: Memory) -> None:
    for at in range(0, SLOTS, WIDTH):
        places.store(at, places.load(at, WIDTH).filled(0))


@vectorised
def _count_below(values: Memory, held: Memory, first: Lanes, places: Memory, at: Lanes) -> None:
    """Four of the held values against one half of the slots."""
    others = [held.load(first + nth, 1).pick([0] * 8) for nth in range(4)]
    for part in range(0, _HALF, 8):
        own = values.load(at + part, 8)
        below = above = own.filled(0)
        for other in others:
            below = below + (own > other).resize(32)
            above = above + (own < other).resize(32)
        places.store(at + part, places.load(at + part, 8) + (below << 16) + 4 - above)


@vectorised
def _marked(marks: Memory, at: Lanes) -> Lanes:
    """Takes 64 marks away, and returns them as bits."""
    some = marks.load(at, 64)
    marks.store(at, some.filled(0))
    return (some > 0).recut(64).either()


@inline
def score_slots(board: int, scratch: SweepScratch) -> int:
    """Returns the suit that can make a flush."""
    size, flush = count_bits(board) + 2, _NO_SUIT
    once = twice = thrice = four_times = 0
    for suit in range(4):
        ranks = board >> 16 * suit & ALL_RANKS
        four_times |= thrice & ranks
        thrice |= twice & ranks
        twice |= once & ranks
        once |= ranks
        if count_bits(ranks) >= 3:
            flush = suit
            for at in range(0, _HALF, WIDTH):
                _score_flushes(_SLOT_RANKS, ranks, size, scratch.values, at)
    if flush == _NO_SUIT:
        scratch.values[_HALF] = 0
    for at in range(0, _HALF, WIDTH):
        _score_ranks(_SLOT_RANKS, once, twice, thrice, four_times, size, scratch.values, at)
    return flush


@inline
def place_slots(count: int, flush: int, scratch: SweepScratch) -> None:
    """Places every slot among the first `count` values of `scratch.held`."""
    _clear_places(scratch.places)
    for spare in range(count, count + 3):
        scratch.held[spare] = _ABOVE_ALL
    for at in range(0, _HALF if flush == _NO_SUIT else SLOTS, _HALF):
        for first in range(0, count, 4):
            _count_below(scratch.values, scratch.held, first, scratch.places, at)


@inline
def place_every_slot(flush: int, scratch: SweepScratch) -> int:
    """Places the slots among themselves, and returns how many there are."""
    count = _HALF if flush == _NO_SUIT else SLOTS
    for slot in range(count):
        scratch.held[slot] = scratch.values[slot]
    place_slots(count, flush, scratch)
    return count


@inline
def place_of(hands: Side, row: int, board: int, flush: int, scratch: SweepScratch) -> int:
    """0 for a holding that the board rules out."""
    place: int = max(scratch.places[hands.facts[row, 2]], scratch.places[hands.facts[row, 3 + (flush & 7)]])
    place *= bool(hands.masks[row] & board == 0)
    return place


@inline
def _stack_range(against: Side, board: int, flush: int, scratch: SweepScratch) -> int:
    """Returns the row of `scratch.stack` that holds the whole range."""
    values, places, held, slots, order, marks, slot_of, loose, stack = scratch
    masks, facts, weights = against
    # Short loops, each with its addresses known early: one long loop stalls on every store.
    for row in range(len(facts)):
        by_ranks, by_suit = facts[row, 2], facts[row, 3 + (flush & 7)]
        slot = by_ranks + (by_suit - by_ranks) * (values[by_suit] > values[by_ranks])
        slot_of[row] = max(np.uint8(slot), np.uint8(_NOWHERE * (masks[row] & board != 0)))
    for row in range(len(facts)):
        _add_weight(loose, slot_of[row], facts[row, 0], facts[row, 1], weights[row])
        marks[slot_of[row]] = 1
    marks[_NOWHERE], count = 0, 0
    for at in range(0, SLOTS, 64):
        bits = _marked(marks, at)
        while bits:
            found = at + count_bits((bits & -bits) - 1)
            slots[count], held[count], order[count] = found, values[found], SLOTS
            bits &= bits - 1
            count += 1
    place_slots(count, flush, scratch)
    for nth in range(count):
        place = places[slots[nth]] >> 16
        while order[place] != SLOTS:  # tied slots go side by side
            place += 1
        order[place] = slots[nth]
    for nth in range(count):
        _stack_row(loose, order[nth], stack, nth)
    return count


@inline
def _add_weight(loose: NDArray[np.float64], slot: int, first: int, second: int, weight: float) -> None:
    loose[slot, _TOTAL] += weight
    loose[slot, first] += weight
    loose[slot, second] += weight


@vectorised
def _stack_row(loose: Memory, slot: Lanes, stack: Memory, row: Lanes) -> None:
    weights = loose.load(slot * _COLUMNS, _COLUMNS)
    stack.store((row + 1) * _COLUMNS, stack.load(row * _COLUMNS, _COLUMNS).plus(weights))
    loose.store(slot * _COLUMNS, weights.filled(0))


@inline
def _unblocked(hands: Side, row: int, stack: NDArray[np.float64], place: int) -> float:
    """A holding that is itself in these sums is taken away twice, so its weight must be added back."""
    total: float = stack[place, _TOTAL] - stack[place, hands.facts[row, 0]] - stack[place, hands.facts[row, 1]]
    return total


@kernel
def sweep(hands: Side, against: Side, board: int, runouts: Masks, counts: Weights) -> NDArray[np.float64]:
    """For each holding, summed over the boards: the weight that it beats, and that it beats or ties.

    The second is short of the holding's own weight in the range, once for each board that it can meet.
    """
    scratch, sums = new_scratch(), np.zeros((2, len(hands.masks)))
    stack = scratch.stack
    for nth, runout in enumerate(runouts):
        flush, count = score_slots(board | runout, scratch), counts[nth]
        _stack_range(against, runout, flush, scratch)
        for row in range(len(hands.masks)):
            place = place_of(hands, row, runout, flush, scratch)
            sums[0, row] += count * _unblocked(hands, row, stack, place >> 16 & 0xFF)
            sums[1, row] += count * _unblocked(hands, row, stack, place & 0xFF)
    return sums


@kernel
def sweep_many(
    hands: Side, ranges: NDArray[np.float64], board: int, runouts: Masks, counts: Weights, rule: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For every holding against several ranges, summed over the boards: its share, and the weight of all deals.

    The ranges are taken to be independent, which is exact only where no card is in two of them.
    A tie's share is the integral from 0 to 1 of the product of (beaten + x tied); `rule` has its points and weights.
    """
    scratch, size = new_scratch(), len(hands.masks)
    sums = np.zeros((2, size))
    products = np.empty((rule.shape[1] + 1, size))
    parts = np.empty((3, size))
    sides = []
    for weights in ranges:
        held = weights.nonzero()[0]
        sides.append(Side(hands.masks[held], hands.facts[held], weights[held]))
    for nth, runout in enumerate(runouts):
        flush = score_slots(board | runout, scratch)
        products[:] = counts[nth]
        for which, against in enumerate(sides):
            top = _stack_range(against, runout, flush, scratch)
            for row in range(size):
                place = place_of(hands, row, runout, flush, scratch)
                possible = hands.masks[row] & runout == 0
                own = ranges[which, row] * possible
                parts[0, row] = _unblocked(hands, row, scratch.stack, place >> 16 & 0xFF)
                parts[1, row] = _unblocked(hands, row, scratch.stack, place & 0xFF) + own
                parts[2, row] = _unblocked(hands, row, scratch.stack, top * possible) + own
            for point in range(rule.shape[1]):
                for row in range(size):
                    products[point, row] *= parts[0, row] + rule[0, point] * (parts[1, row] - parts[0, row])
            for row in range(size):
                products[-1, row] *= parts[2, row]
        for point in range(rule.shape[1]):
            for row in range(size):
                sums[0, row] += rule[1, point] * products[point, row]
        for row in range(size):
            sums[1, row] += products[-1, row]
    return sums


@kernel
def unblocked_weight(weights: Weights) -> Weights:
    """For every holding, the range's weight that shares no card with it."""
    by_card = np.zeros(52)
    total = weights.sum()
    left = np.empty(len(weights))
    for row, weight in enumerate(weights):
        by_card[_FACTS[row, 0]] += weight
        by_card[_FACTS[row, 1]] += weight
    for row, weight in enumerate(weights):
        rest = total - by_card[_FACTS[row, 0]] - by_card[_FACTS[row, 1]] + weight
        left[row] = rest if rest > 1e-12 * total else 0.0  # less is rounding
    return left
