"""Every holding against several ranges that want the same cards.

The opponents' hands are dealt together, so that they never overlap. On each board those deals' weights are stacked up
by their best hand, in total and for each card. What a holding beats is the total below it, less the deals that use
either of its cards, plus those that use both.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.equity.exact.sweep import (
    EVERY_HOLDING,
    SLOTS,
    Side,
    new_scratch,
    place_every_slot,
    place_of,
    score_slots,
)
from sidepot.cards.equity.monte_carlo.dealing import BLOCK, STREAMS, refill
from sidepot.cards.equity.monte_carlo.range_sampling import Urns, draw_at_once, draw_in_turn, urns_for
from sidepot.cards.equity.monte_carlo.sampling import drawing_plan
from sidepot.cards.equity.spot import SeatHands, holdings_of
from sidepot.cards.holdings import HOLDINGS, INDEX, MASKS, Masks, Weights
from sidepot.kernels.jit import kernel
from sidepot.kernels.threads import run_tasks

_MOST_TRIED = 4_000_000  # deals to try, when they are all listed
_MOST_DRAWN, _DRAWING_SECONDS = 500_000, 0.4  # the time is as estimated from the ranges alone
_WORK = 1_000_000_000  # steps on all boards together: about a second
_WORK_PER_BOARD = 10_000  # where the caller has asked for a sample of boards
_FEWEST_PER_BOARD = 8
_TASKS = 16
_TOTAL = 52  # the column after the cards'
_ROUNDING = 1e-11


class OpponentDeals(NamedTuple):
    holdings: NDArray[np.int16]  # by deal and opponent
    weights: Weights
    complete: bool


def sweep_deals(
    seats: Sequence[SeatHands], board: int, runouts: Masks, counts: Weights, *, sampled: bool, seed: int, threads: int
) -> tuple[NDArray[np.float64], bool]:
    """For every holding, summed over the boards: its share, and the weight of all deals. And whether it is exact."""
    random = np.random.default_rng(seed)
    deals = _every_deal(seats, random) or _some_deals(seats, random)
    cards = 2 * len(seats)
    steps_per_deal = 10 + cards * (cards + 1) // 2
    work = min(_WORK, _WORK_PER_BOARD * len(runouts)) if sampled else _WORK
    per_board = min(len(deals.weights), max(work // (steps_per_deal * len(runouts)), _FEWEST_PER_BOARD))

    def work_on(boards: NDArray[np.intp]) -> NDArray[np.float64]:
        first = int(boards[0]) * per_board
        return _sweep(EVERY_HOLDING, deals, first, per_board, board, runouts[boards], counts[boards])

    tasks = np.array_split(np.arange(len(runouts)), min(_TASKS, len(runouts)))
    sums = np.sum(run_tasks(work_on, tasks, threads), axis=0)
    return sums, deals.complete and per_board == len(deals.weights)


def _every_deal(seats: Sequence[SeatHands], random: np.random.Generator) -> OpponentDeals | None:
    """Shuffled, so that any run of them is a fair sample. None where there are too many."""
    holdings = np.zeros((1, 0), np.int16)
    used = np.zeros(1, np.int64)
    weights = np.ones(1)
    for seat in sorted(seats, key=lambda seat: len(seat.masks)):
        if len(used) * len(seat.masks) > _MOST_TRIED:
            return None
        deal, row = np.nonzero(used[:, None] & seat.masks == 0)
        holdings = np.column_stack([holdings[deal], holdings_of(seat.masks)[row].astype(np.int16)])
        used = used[deal] | seat.masks[row]
        weights = weights[deal] * seat.weights[row]
    order = random.permutation(len(weights))
    return OpponentDeals(holdings[order], weights[order], complete=True)


def _some_deals(seats: Sequence[SeatHands], random: np.random.Generator) -> OpponentDeals:
    in_turn, seconds_each = drawing_plan(seats)
    count = min(_MOST_DRAWN, int(_DRAWING_SECONDS / seconds_each))
    narrow_first = sorted(seats, key=lambda seat: len(seat.masks))
    state = random.integers(2**63, size=4 * STREAMS, dtype=np.uint64)
    masks, weights = _draw(state, urns_for(narrow_first, in_turn), len(seats), count)
    dealt = weights > 0
    holdings = holdings_of(masks.T[dealt]).astype(np.int16, order="C")
    return OpponentDeals(holdings, weights[dealt] / weights.max(), complete=False)


@kernel
def _draw(state: NDArray[np.uint64], urns: Urns, seats: int, count: int) -> tuple[Masks, Weights]:
    held, weights = np.zeros((seats, count), np.int64), np.ones(count)
    random = np.empty(BLOCK, np.uint32)
    spent = BLOCK
    deal = 0
    while deal < count:
        if spent + seats > BLOCK:
            refill(state, random)
            spent = 0
        if urns.in_turn:
            weights[deal] = draw_in_turn(random[spent:], urns.packed, urns.makeup, held, deal)
            deal += 1
        else:
            deal += draw_at_once(random[spent:], urns.packed, urns.alias, held, deal)
        spent += seats
    return held, weights


@kernel
def _sweep(
    hands: Side, dealt_out: OpponentDeals, first: int, per_board: int, board: int, runouts: Masks, counts: Weights
) -> NDArray[np.float64]:
    """Each board takes the next `per_board` deals, from `first` on and round again."""
    deals, weights, _ = dealt_out
    scratch, sums = new_scratch(), np.zeros((2, len(MASKS)))
    level, cards = np.empty(len(MASKS), np.int64), np.empty(2 * deals.shape[1], np.int64)
    below, tied = np.zeros((SLOTS + 1, _TOTAL + 1)), np.zeros((SLOTS, _TOTAL + 1))  # by level and card
    both_won, both_dealt = np.zeros(len(MASKS)), np.zeros(len(MASKS))  # from deals that use both of a holding's cards
    deal = first % len(deals)
    for nth, runout in enumerate(runouts):
        flush = score_slots(board | runout, scratch)
        levels = place_every_slot(flush, scratch)
        for row in range(len(MASKS)):
            level[row] = place_of(hands, row, 0, flush, scratch) >> 16 & 0xFF

        for _ in range(per_board):
            deal = deal + 1 if deal + 1 < len(deals) else 0
            used, best, winners = 0, -1, 0
            for seat in range(deals.shape[1]):
                holding = deals[deal, seat]
                used |= MASKS[holding]
                winners = 1 if level[holding] > best else winners + (level[holding] == best)
                best = max(best, level[holding])
                cards[2 * seat], cards[2 * seat + 1] = HOLDINGS[holding, 0], HOLDINGS[holding, 1]
            if used & runout:
                continue
            weight = weights[deal]
            tie = weight / (winners + 1)
            below[best + 1, _TOTAL] += weight
            tied[best, _TOTAL] += tie
            for place in range(len(cards)):
                below[best + 1, cards[place]] += weight
                tied[best, cards[place]] += tie
                for other in range(place):
                    row = INDEX[cards[place], cards[other]]
                    both_won[row] += weight * (level[row] > best) + tie * (level[row] == best)
                    both_dealt[row] += weight

        for step in range(levels):
            for card in range(_TOTAL + 1):
                below[step + 1, card] += below[step, card]
        for row in range(len(MASKS)):
            high = HOLDINGS[row, 0]
            low = HOLDINGS[row, 1]
            own = level[row]
            dealt = below[levels, _TOTAL] - below[levels, high] - below[levels, low] + both_dealt[row]
            if not MASKS[row] & (board | runout) and dealt > _ROUNDING * below[levels, _TOTAL]:
                beaten = below[own, _TOTAL] - below[own, high] - below[own, low]
                shared = tied[own, _TOTAL] - tied[own, high] - tied[own, low]
                sums[0, row] += counts[nth] * (beaten + shared + both_won[row])
                sums[1, row] += counts[nth] * dealt
        below[: levels + 1], tied[:levels], both_won[:], both_dealt[:] = 0.0, 0.0, 0.0, 0.0
    return sums
