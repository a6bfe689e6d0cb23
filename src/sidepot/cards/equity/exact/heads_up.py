"""Exact equity for two ranges, by the sweep."""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import mask_of
from sidepot.cards.equity.exact.sweep import Side, side, sweep, unblocked_weight
from sidepot.cards.equity.spot import EquitySpot
from sidepot.cards.equity.symmetry import Order, list_runouts
from sidepot.cards.equity.tally import Totals
from sidepot.cards.holdings import Masks, Weights
from sidepot.kernels.threads import run_tasks

_TASK = 500_000  # boards times holdings: about two milliseconds


def seconds_for(spot: EquitySpot, orders: Sequence[Order]) -> float:
    """About how long one core needs."""
    narrow, wide = sorted(len(seat.masks) for seat in spot.seats)
    boards = comb(spot.unseen + 4, spot.to_come)
    return boards * (8 + 1.25 * (350 + 5 * narrow + 2.5 * wide) / len(orders)) * 1e-9


def sweep_ranges(spot: EquitySpot, orders: Sequence[Order], threads: int) -> Totals:
    # Stacking a range up costs more than looking into it, so the narrow one is stacked.
    wide, narrow = sorted((0, 1), key=lambda seat: -len(spot.seats[seat].masks))
    (hands, held), (against, _) = (side(spot.seats[seat].by_holding) for seat in (wide, narrow))
    own = spot.seats[narrow].by_holding[held]
    boards = comb(spot.unseen, spot.to_come)
    runouts, counts = list_runouts(spot.gone, spot.to_come, np.array(orders))
    beaten, not_lost = sweep_in_tasks(hands, against, mask_of(spot.board), runouts, counts, threads) @ hands.weights
    not_lost += own @ hands.weights * comb(spot.unseen + 2, spot.to_come)
    everything = unblocked_weight(spot.seats[narrow].by_holding)[held] @ hands.weights * boards
    tied = not_lost - beaten
    totals = np.empty((2, 3))
    for seat, won in ((wide, beaten), (narrow, everything - not_lost)):
        totals[seat] = won + tied / 2, won, tied
    return totals


def board_tasks(boards: int, holdings: int) -> list[slice]:
    step = max(_TASK // holdings, boards // 64, 1)
    return [slice(start, start + step) for start in range(0, boards, step)]


def sweep_in_tasks(
    hands: Side, against: Side, board: int, runouts: Masks, counts: Weights, threads: int
) -> NDArray[np.float64]:
    tasks = board_tasks(len(runouts), len(hands.masks) + len(against.masks))
    parts = run_tasks(lambda task: sweep(hands, against, board, runouts[task], counts[task]), tasks, threads)
    return sum(parts[1:], parts[0])
