"""Drawing holdings from several ranges that may want the same cards, favouring no seat.

Ranges are drawn at once, and a deal with a collision is thrown away whole. Where nearly all would be thrown away, seats
draw in turn from what is left, and the deal is weighted by how much that was.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.equity.spot import Packed, SeatHands, pack
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Masks, Weights
from sidepot.kernels.jit import inline, kernel

Alias = tuple[Weights, NDArray[np.int64]]


class Urns(NamedTuple):
    in_turn: bool
    packed: Packed
    alias: Alias
    makeup: Weights  # each holding's true weight over the one that it is drawn with


def urns_for(ranges: Sequence[SeatHands], in_turn: bool) -> Urns:
    masks, weights, starts = pack(ranges)
    makeup = _prices(masks, weights, starts) if in_turn and ranges else np.ones(len(masks))
    return Urns(in_turn, (masks, weights / makeup, starts), _alias_table(weights, starts), makeup)


def _prices(masks: Masks, weights: Weights, starts: NDArray[np.int64]) -> Weights:
    """Raises the price of each card until the seats together want it once at most.

    Without this the first seats would always take the cards that everyone wants, and the rare deals in which they
    don't would carry huge weights, which a sample never sees.
    """
    holds = ((masks[:, None] & BIT) != 0).astype(np.float64)
    prices = np.zeros(len(BIT))
    for _ in range(400):
        tilted = weights * np.exp(-(holds @ prices))
        wanted = (tilted / np.repeat(np.add.reduceat(tilted, starts[:-1]), np.diff(starts))) @ holds
        if wanted.max() < 1.02:
            break
        prices = np.maximum(prices + 0.4 * np.log(wanted + 1e-9), 0)
    return np.asarray(np.exp(holds @ prices))


@kernel
def _alias_table(weights: Weights, starts: NDArray[np.int64]) -> Alias:
    """Walker's method: each holding keeps this share of its draws, and passes the rest to another."""
    keeps, others = np.ones(len(weights)), np.arange(len(weights))
    for seat in range(len(starts) - 1):
        own = range(starts[seat], starts[seat + 1])
        scale = len(own) / weights[own.start : own.stop].sum()
        for row in own:
            keeps[row] = weights[row] * scale
        short = [row for row in own if keeps[row] < 1]
        long = [row for row in own if keeps[row] >= 1]
        while len(short) and len(long):
            row = short.pop()
            others[row] = long[-1]
            keeps[long[-1]] -= 1 - keeps[row]
            if keeps[long[-1]] < 1:
                short.append(long.pop())
    return keeps, others


@inline
def draw_at_once(random: NDArray[np.uint32], packed: Packed, alias: Alias, held: Masks, deal: int) -> bool:
    masks, _, starts = packed
    keeps, others = alias
    used = 0
    clash = 0
    for seat in range(len(starts) - 1):
        scaled = np.int64(random[seat]) * (starts[seat + 1] - starts[seat])
        row = starts[seat] + (scaled >> 32)
        mask = masks[row if (scaled & 0xFFFFFFFF) < keeps[row] * 2.0**32 else others[row]]
        held[seat, deal] = mask
        clash |= used & mask
        used |= mask
    return not clash


@inline
def draw_in_turn(random: NDArray[np.uint32], packed: Packed, makeup: Weights, held: Masks, deal: int) -> float:
    """Returns the deal's weight, which is 0 where a seat was left with nothing."""
    (all_masks, all_weights, starts), used, weight = packed, 0, 1.0
    for seat in range(len(starts) - 1):
        masks = all_masks[starts[seat] : starts[seat + 1]]
        weights = all_weights[starts[seat] : starts[seat + 1]]
        left, drawn = 0.0, 0
        for row in range(len(masks)):
            left += weights[row] * (masks[row] & used == 0)
        target = left * random[seat] / 2.0**32
        for row in range(len(masks)):
            free = masks[row] & used == 0
            drawn = row if free else drawn
            target -= weights[row] * free
            if target < 0:
                break
        mask = masks[drawn]
        weight = weight * left * makeup[starts[seat] + drawn]
        held[seat, deal] = mask
        used |= mask
    return weight
