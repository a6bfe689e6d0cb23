"""Exact equity for any number of players: each way to deal the ranges, against every runout."""

from collections.abc import Sequence
from math import ceil, comb, prod

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import mask_of
from sidepot.cards.equity.exact.suit_folding import MOST_BY_RANKS, MOST_SUITED, by_ranks, suited
from sidepot.cards.equity.scoring import score_holding
from sidepot.cards.equity.spot import EquitySpot, pack
from sidepot.cards.equity.symmetry import NO_SYMMETRY, Order, Orders, list_runouts, renamed
from sidepot.cards.equity.tally import VOID, Totals, Values, tally
from sidepot.cards.evaluators.vector import BIT, WIDTH, padded
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import Masks, Weights
from sidepot.cards.value import ALL_RANKS
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.threads import run_tasks

_LARGEST_TABLE = 30_000_000  # values
_BLOCK = 1024  # boards scored at a time
_DECK = int(BIT.sum())


def seconds_for(spot: EquitySpot, orders: Sequence[Order], fit: float) -> float:
    """About how long one core needs."""
    players = len(spot.seats)
    deals = prod(len(seat.masks) for seat in spot.seats) * fit
    boards = _boards(spot)
    scoring = 2e-9 if spot.hole_cards == 2 else 70e-9
    if _fits_a_table(spot):
        once = boards * sum(len(seat.masks) for seat in spot.seats) * scoring
        each = (30 + 0.9 * boards) * players * 1e-9
    else:
        once = 0
        each = min(boards / 4 + 30, 50_000 * spot.hole_cards) * (3e-9 + players * (scoring + 1e-9))
    return once + deals * (each / len(orders) + 15e-9)


def _boards(spot: EquitySpot) -> int:
    return comb(52 - spot.gone.bit_count(), spot.to_come)


def _fits_a_table(spot: EquitySpot) -> bool:
    """Can each holding be scored on every runout just once, and kept?"""
    return spot.to_come <= 2 and _boards(spot) * sum(len(seat.masks) for seat in spot.seats) <= _LARGEST_TABLE


def count_matchups(spot: EquitySpot, orders: Sequence[Order], seconds: float, threads: int) -> Totals:
    # The widest range goes first, where the work is cut into tasks.
    order = sorted(range(len(spot.seats)), key=lambda seat: -len(spot.seats[seat].masks))
    masks, weights, starts = pack([spot.seats[seat] for seat in order])
    board, renamings = mask_of(spot.board), np.array(orders)
    tasks = min(int(starts[1]), ceil(seconds / 0.01), 256)
    table = (
        _value_table(masks, board, list_runouts(spot.gone, spot.to_come, NO_SYMMETRY)[0])
        if _fits_a_table(spot)
        else None
    )

    def work(task: int) -> Totals:
        walk = _start_walk(masks, starts, renamings, task, tasks)
        return _folded(walk, weights, board, spot.gone) if table is None else _from_table(walk, weights, table)

    totals: Totals = np.sum(run_tasks(work, range(tasks), threads), axis=0)
    return totals[np.argsort(order)]


# All holdings and where each seat's begin, the symmetries, the first seat's stride, and then for each seat its pick
# and the cards used before it.
Walk = tuple[Masks, NDArray[np.int64], Orders, int, NDArray[np.int64], Masks]


def _start_walk(masks: Masks, starts: NDArray[np.int64], orders: Orders, task: int, tasks: int) -> Walk:
    picks = np.full(len(starts) - 1, -1)
    picks[0] = task - tasks
    return masks, starts, orders, tasks, picks, np.zeros(len(starts), np.int64)


@inline
def _next_deal(walk: Walk, weights: Weights) -> float:
    """Moves the picks on to the next deal of a new kind. Returns the weight of all deals like it, or 0 at the end."""
    masks, starts, orders, stride, picks, used = walk
    last = len(picks) - 1
    seat = last if picks[last] >= 0 else 0
    while seat >= 0:
        picks[seat] += 1 if seat else stride
        if picks[seat] >= starts[seat + 1]:
            seat -= 1
        elif not masks[picks[seat]] & used[seat]:
            used[seat + 1] = used[seat] | masks[picks[seat]]
            if seat < last:
                seat += 1
                picks[seat] = starts[seat] - 1
                continue
            weight = _multiplicity(masks, picks, orders)
            for pick in picks:
                weight *= weights[pick]
            if weight:
                return weight
    return 0.0


@inline
def _multiplicity(masks: Masks, picks: NDArray[np.int64], orders: Orders) -> float:
    """How many deals this one stands for; 0 unless it is the first of its kind."""
    same = 1
    for which in range(1, len(orders)):
        for pick in picks:
            other = renamed(masks[pick], orders, which)
            if other < masks[pick]:
                return 0.0
            if other > masks[pick]:
                break
        else:
            same += 1
    return len(orders) / same


@inline
def _suited_cards(hole: int, board: int, suit: int) -> int:
    """How many cards of the suit could play in a flush. In Omaha it takes exactly two from the hand."""
    own = count_bits(hole & suit)
    return min(own, 2) + count_bits(board & suit) if own >= 2 or count_bits(hole) == 2 else 0


@kernel
def _value_table(holdings: Masks, board: int, runouts: Masks) -> Values:
    boards = np.zeros(padded(len(runouts)), np.int64)
    boards[: len(runouts)] = runouts
    values = np.empty(len(boards), np.int32)
    table = np.empty((len(holdings), len(runouts)), np.int32)
    for row, holding in enumerate(holdings):
        score_holding(holding, board, boards, True, values)
        for column, runout in enumerate(runouts):
            table[row, column] = VOID if runout & holding else values[column]
    return table


@kernel
def _from_table(walk: Walk, weights: Weights, table: Values) -> Totals:
    picks, boards = walk[4], table.shape[1]
    totals = np.zeros((len(picks), 3))
    once = np.ones(boards)
    best = np.empty(2 * boards, np.int32)
    prize = np.empty(boards)
    while True:
        weight = _next_deal(walk, weights)
        if not weight:
            return totals
        tally(table, picks, once, weight, best, prize, totals)


@kernel
def _folded(walk: Walk, weights: Weights, board: int, gone: int) -> Totals:
    masks, _, _, _, picks, used = walk
    to_come = 5 - count_bits(board)
    totals, rows = np.zeros((len(picks), 3)), np.arange(len(picks))
    room = 2 * MOST_BY_RANKS
    boards = np.zeros(MOST_SUITED // 4 + WIDTH, np.int64)
    counts = np.empty(MOST_SUITED // 4)
    rest = np.empty(room, np.int64), np.empty(room), np.empty(room, np.int64)
    values = np.empty((len(picks), _BLOCK), np.int32)
    best = np.empty(2 * _BLOCK, np.int32)
    prize = np.empty(_BLOCK)
    while True:
        weight = _next_deal(walk, weights)
        if not weight:
            return totals
        deck = _DECK & ~(gone | used[-1])
        for suit in range(-1, 4):
            if suit < 0:
                kinds = by_ranks(deck, to_come, boards, counts, rest[2])
            else:
                most = 0
                for pick in picks:
                    most = max(most, _suited_cards(masks[pick], board, ALL_RANKS << 16 * suit))
                kinds = suited(deck, to_come, suit, 5 - most, boards, counts, rest)
            for start in range(0, kinds, _BLOCK):
                size = min(_BLOCK, kinds - start)
                block = boards[start : start + padded(size)]
                for flushes in range(1 if suit < 0 else 2):
                    for row, pick in enumerate(picks):
                        score_holding(masks[pick], board, block, flushes > 0, values[row])
                    scale = weight if flushes or suit < 0 else -weight
                    tally(values, rows, counts[start : start + size], scale, best, prize, totals)
