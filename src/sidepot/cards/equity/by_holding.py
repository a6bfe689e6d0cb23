"""Equity and present strength for all 1,326 holdings at once. A holding that can't be dealt gets NaN."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import CardsLike, mask_of
from sidepot.cards.equity.exact.heads_up import board_tasks, sweep_in_tasks
from sidepot.cards.equity.exact.multiway import sweep_deals
from sidepot.cards.equity.exact.sweep import EVERY_HOLDING, side, sweep_many, unblocked_weight
from sidepot.cards.equity.fit import require_fit
from sidepot.cards.equity.spot import FULL_BOARD, MAX_PLAYERS, RangeLike, SeatHands, read_board, read_range
from sidepot.cards.equity.symmetry import NO_SYMMETRY, list_runouts, symmetries, unfolded
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.errors import IllegalError, InvalidError
from sidepot.kernels.jit import kernel
from sidepot.kernels.threads import run_tasks

_NOTHING_MORE = np.zeros(1, np.int64), np.ones(1)


def equity_by_holding(
    against: RangeLike | Sequence[RangeLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    *,
    boards: int | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Weights:
    """Each holding's share of the pot by the river, against a range or a list of them.

    It is exact against one range. Against several it is exact where that takes about a second, and otherwise a sample.
    With `boards`, it uses at most that many runouts. Samples are fixed by `seed`.
    """
    return shares_by_holding(against, board, dead, boards, seed, threads)[0]


def shares_by_holding(
    against: RangeLike | Sequence[RangeLike],
    board: CardsLike,
    dead: CardsLike,
    boards: int | None,
    seed: int,
    threads: int,
) -> tuple[Weights, bool]:
    """`equity_by_holding`, and whether it is exact."""
    shared, gone, ranges = _read(against, board, dead)
    to_come = FULL_BOARD - shared.bit_count()
    unseen = 52 - gone.bit_count()
    if boards is not None and boards < 1:
        raise InvalidError("boards must be at least 1")
    sampled = boards is not None and boards < comb(unseen, to_come)
    orders = symmetries([shared, gone], ranges) if to_come > 1 and not sampled else [(0, 1, 2, 3)]
    if boards and sampled:
        runouts, counts = _sample(gone, to_come, boards, seed)
    else:
        runouts, counts = list_runouts(gone, to_come, np.array(orders)) if to_come else _NOTHING_MORE
    if sampled or len(ranges) > 1:
        sums, every_deal = _sweep_several(ranges, shared, runouts, counts, sampled, seed, threads)
        won, dealt = unfolded(sums, orders)
        return _ratio(won, dealt, gone), every_deal and not sampled
    sums = unfolded(sweep_in_tasks(EVERY_HOLDING, side(ranges[0])[0], shared, runouts, counts, threads), orders)
    twice_won = sums[0] + sums[1] + ranges[0] * float(comb(unseen - 2, to_come))
    return _ratio(twice_won, unblocked_weight(ranges[0]) * (2.0 * comb(unseen - 4, to_come)), gone), True


def strength_by_holding(
    against: RangeLike | Sequence[RangeLike], board: CardsLike = "", dead: CardsLike = ""
) -> Weights:
    """Each holding's share of the pot if no more cards came."""
    shared, gone, ranges = _read(against, board, dead)
    (won, dealt), _ = _sweep_several(ranges, shared, *_NOTHING_MORE, sampled=False, seed=0, threads=1)
    return _ratio(won, dealt, gone)


def rough_equity_against_random(opponents: int, board: CardsLike, boards: int, seed: int) -> Weights:
    """For bots that must answer in a millisecond: the random hands are taken not to block each other."""
    shared, gone, ranges = _read([np.ones(len(MASKS))] * opponents, board, "")
    to_come = FULL_BOARD - shared.bit_count()
    if boards < comb(52 - gone.bit_count(), to_come):
        runouts, counts = _sample(gone, to_come, boards, seed)
    else:
        runouts, counts = list_runouts(gone, to_come, NO_SYMMETRY) if to_come else _NOTHING_MORE
    won, dealt = _sweep_independent(ranges, shared, runouts, counts, threads=1)
    return _ratio(won, dealt, gone)


def _read(
    against: RangeLike | Sequence[RangeLike], board: CardsLike, dead: CardsLike
) -> tuple[int, int, list[Weights]]:
    shared, out = read_board(board, dead)
    if isinstance(against, str) or not isinstance(against, Sequence):
        several: Sequence[RangeLike] = [against]
    else:
        several = [np.asarray(against)] if len(against) == len(MASKS) else against
    if not 1 <= len(several) < MAX_PLAYERS:
        raise InvalidError(f"give 1 to {MAX_PLAYERS - 1} ranges, not {len(several)}")
    if len(out) + 2 * len(several) + 2 + FULL_BOARD > 52:
        raise IllegalError(f"{len(out)} dead cards leave too few for the players and a board")
    gone = mask_of(shared + out)
    return mask_of(shared), gone, [read_range(hands, gone) for hands in several]


def _sample(gone: int, to_come: int, boards: int, seed: int) -> tuple[Masks, Weights]:
    """Whole shuffled decks are cut into runouts, so that each card comes about equally often."""
    deck = BIT[(BIT & gone) == 0]
    each = len(deck) // to_come
    decks = np.random.default_rng(seed).permuted(np.tile(deck, (-(-boards // each), 1)), axis=1)
    return decks[:, : each * to_come].reshape(-1, to_come).sum(axis=1)[:boards], np.ones(boards)


@cache
def _gauss_rule(opponents: int) -> NDArray[np.float64]:
    """Integrates a polynomial of this degree exactly, from 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(opponents // 2 + 1)
    return np.array([(points + 1) / 2, weights / 2])


def _sweep_several(
    ranges: list[Weights], board: int, runouts: Masks, counts: Weights, sampled: bool, seed: int, threads: int
) -> tuple[NDArray[np.float64], bool]:
    """Each holding's share and the weight of all deals, summed over the boards, and whether every deal was counted."""
    if len(ranges) > 1:
        seats = [SeatHands(MASKS[weights > 0], weights[weights > 0]) for weights in ranges]
        wanted = [int(np.bitwise_or.reduce(seat.masks)) for seat in seats]
        if any(first & second for first, second in combinations(wanted, 2)):
            require_fit(seats)
            return sweep_deals(seats, board, runouts, counts, sampled=sampled, seed=seed, threads=threads)
    return _sweep_independent(ranges, board, runouts, counts, threads), True


def _sweep_independent(
    ranges: list[Weights], board: int, runouts: Masks, counts: Weights, threads: int
) -> NDArray[np.float64]:
    stacked, rule = np.array(ranges), _gauss_rule(len(ranges))
    tasks = board_tasks(len(runouts), 2 * stacked.size)
    parts = run_tasks(
        lambda task: sweep_many(EVERY_HOLDING, stacked, board, runouts[task], counts[task], rule), tasks, threads
    )
    return sum(parts[1:], parts[0])


@kernel
def _ratio(shares: Weights, weights: Weights, gone: int) -> Weights:
    ratios = np.empty(len(MASKS))
    for row in range(len(MASKS)):
        possible = weights[row] > 0 and not MASKS[row] & gone
        ratios[row] = min(max(shares[row] / weights[row], 0.0), 1.0) if possible else np.nan
    return ratios
