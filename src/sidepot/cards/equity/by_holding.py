"""Equity and present strength for all 1,326 holdings at once. A holding that can't be dealt gets NaN."""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import CardsLike, mask_of
from sidepot.cards.equity.heads_up import board_tasks, sweep_in_tasks
from sidepot.cards.equity.spot import FULL_BOARD, MAX_PLAYERS, RangeLike, read_board, read_range
from sidepot.cards.equity.sweep import EVERY_HOLDING, side, sweep_many, unblocked_weight
from sidepot.cards.equity.symmetry import runouts, symmetries, unfolded
from sidepot.cards.evaluator import BIT
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.cards.jit import kernel
from sidepot.cards.threads import run_tasks
from sidepot.errors import IllegalError, InvalidError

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

    Against one range it is exact. Several ranges respect the holding and the board, but may overlap each other.
    With `boards`, it uses a seeded sample of at most that many runouts.
    """
    shared, gone, ranges = _read(against, board, dead)
    to_come, unseen = FULL_BOARD - shared.bit_count(), 52 - gone.bit_count()
    if boards is not None and boards < 1:
        raise InvalidError("boards must be at least 1")
    sampled = boards is not None and boards < comb(unseen, to_come)
    orders = symmetries([shared, gone], ranges) if to_come > 1 and not sampled else [(0, 1, 2, 3)]
    if boards and sampled:
        endings, counts = _sample(gone, to_come, boards, seed)
    else:
        endings, counts = runouts(gone, to_come, np.array(orders)) if to_come else _NOTHING_MORE
    if sampled or len(ranges) > 1:
        sums = unfolded(_sweep_many(ranges, shared, endings, counts, threads), orders)
        return _ratio(sums[0], sums[1], gone)
    sums = unfolded(sweep_in_tasks(EVERY_HOLDING, side(ranges[0])[0], shared, endings, counts, threads), orders)
    twice_won = sums[0] + sums[1] + ranges[0] * float(comb(unseen - 2, to_come))
    return _ratio(twice_won, unblocked_weight(ranges[0]) * (2.0 * comb(unseen - 4, to_come)), gone)


def strength_by_holding(
    against: RangeLike | Sequence[RangeLike], board: CardsLike = "", dead: CardsLike = ""
) -> Weights:
    """Each holding's share of the pot if no more cards came."""
    shared, gone, ranges = _read(against, board, dead)
    sums = _sweep_many(ranges, shared, *_NOTHING_MORE, threads=1)
    return _ratio(sums[0], sums[1], gone)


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


def _sweep_many(
    ranges: list[Weights], board: int, endings: Masks, counts: Weights, threads: int
) -> NDArray[np.float64]:
    stacked, rule = np.array(ranges), _gauss_rule(len(ranges))
    tasks = board_tasks(len(endings), 2 * stacked.size)
    parts = run_tasks(
        lambda task: sweep_many(EVERY_HOLDING, stacked, board, endings[task], counts[task], rule), tasks, threads
    )
    return sum(parts[1:], parts[0])


@kernel
def _ratio(shares: Weights, weights: Weights, gone: int) -> Weights:
    ratios = np.empty(len(MASKS))
    for row in range(len(MASKS)):
        possible = weights[row] > 0 and not MASKS[row] & gone
        ratios[row] = min(max(shares[row] / weights[row], 0.0), 1.0) if possible else np.nan
    return ratios
