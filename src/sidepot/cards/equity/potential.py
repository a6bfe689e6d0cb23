"""Positive and negative potential for all holdings at once."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import CardsLike, mask_of
from sidepot.cards.equity.exact.sweep import EVERY_HOLDING, SLOTS, Side, new_scratch, place_of, place_slots, score_slots
from sidepot.cards.equity.spot import FULL_BOARD, RangeLike, read_board, read_range
from sidepot.cards.equity.symmetry import NO_SYMMETRY, list_runouts
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.errors import InvalidError
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised

Levels = NDArray[np.int8]

_LANES = 64


class Potential(NamedTuple):
    positive: Weights  # the chance of getting ahead, given that it is behind now
    negative: Weights  # the chance of falling behind, given that it is ahead now


def potential_by_holding(
    against: RangeLike, board: CardsLike, dead: CardsLike = "", *, cards: int | None = None
) -> Potential:
    """On a flop or later, looking `cards` ahead, or else to the river. Ties count half. NaN where it can't be dealt."""
    shared, out = read_board(board, dead)
    if len(shared) < 3:
        raise InvalidError("potential needs a board of at least 3 cards")
    if cards is not None and cards < 1:
        raise InvalidError("cards must be at least 1")
    gone = mask_of(shared + out)
    ahead = min(cards or FULL_BOARD, FULL_BOARD - len(shared))
    weights = read_range(against, gone)
    boards = comb(max(48 - gone.bit_count(), 0), ahead)
    if not boards:
        raise InvalidError(f"{len(out)} dead cards leave too few for the players and a board")
    now = _levels(EVERY_HOLDING, mask_of(shared), np.zeros(1, np.int64))[0, :, 0].copy()
    later = _levels(EVERY_HOLDING, mask_of(shared), list_runouts(gone, ahead, NO_SYMMETRY)[0])
    gained, behind, lost, ahead_now = _changes(MASKS, gone, weights, now, later, boards)
    nothing = np.where(behind + ahead_now > 0, 0.0, np.nan)
    return Potential(
        np.divide(gained, behind, out=nothing.copy(), where=behind > 0),
        np.divide(lost, ahead_now, out=nothing, where=ahead_now > 0),
    )


@kernel
def _levels(hands: Side, board: int, runouts: Masks) -> Levels:
    """Each holding's place in the order on each board, as a byte. Where the board rules the holding out, the first
    array has it beating nothing, and the second has it beaten by nothing."""
    scratch = new_scratch()
    levels = np.empty((2, len(hands.masks), len(runouts) + -len(runouts) % _LANES), np.int8)
    levels[0], levels[1] = -128, 127
    for column, runout in enumerate(runouts):
        flush = score_slots(board | runout, scratch)
        for slot in range(SLOTS):
            scratch.held[slot] = scratch.values[slot]
        place_slots(SLOTS, flush, scratch)
        for row in range(len(hands.masks)):
            if not hands.masks[row] & runout:
                beaten = place_of(hands, row, runout, flush, scratch) >> 16
                levels[0, row, column] = levels[1, row, column] = beaten - 100
    return levels


@vectorised
def _beats(levels: Memory, own: Lanes, other: Lanes) -> Lanes:
    return (levels.load(own, _LANES) > levels.load(other, _LANES)).recut(_LANES).count().total()


@inline
def _wins(levels: Levels, own: int, other: int) -> int:
    _, holdings, columns = levels.shape
    wins = 0
    for column in range(0, columns, _LANES):
        wins += _beats(levels, own * columns + column, (holdings + other) * columns + column)
    return wins


@kernel
def _changes(masks: Masks, gone: int, weights: Weights, now: Levels, later: Levels, boards: int) -> NDArray[np.float64]:
    """For each holding: the weight that it overtakes and the weight that is ahead of it, then the same in reverse."""
    sums = np.zeros((4, len(masks)))
    for own in range(len(masks)):
        for other in range(own):
            if masks[own] & masks[other] or (masks[own] | masks[other]) & gone or not weights[own] + weights[other]:
                continue
            leader, chaser = (own, other) if now[own] >= now[other] else (other, own)
            stays = _wins(later, leader, chaser) / boards
            overtaken = _wins(later, chaser, leader) / boards
            if now[own] == now[other]:
                _note(sums, weights, chaser, leader, stays / 2, 0.5)
                _note(sums, weights, leader, chaser, overtaken / 2, 0.5)
            else:
                _note(sums, weights, leader, chaser, (1 - stays + overtaken) / 2, 1.0)
    return sums


@inline
def _note(sums: NDArray[np.float64], weights: Weights, leader: int, chaser: int, change: float, share: float) -> None:
    sums[0, chaser] += weights[leader] * change
    sums[1, chaser] += weights[leader] * share
    sums[2, leader] += weights[chaser] * change
    sums[3, leader] += weights[chaser] * share
