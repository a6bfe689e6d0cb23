"""A rough value for each action, which looks one reply ahead: each rival folds or calls, and nobody raises again.

It is exact for a call of an all-in that ends the betting heads-up, and it moves smoothly with every amount.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Weights
from sidepot.kernels.jit import inline, kernel
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.realisation import (
    IP_RAISED,
    KNOTS,
    LIMPED,
    OOP_RAISED,
    TRAITS,
    Realisation,
    depth_of,
)
from sidepot.solver.preflop.matchups import COMBOS, HANDS, equities, meetings
from sidepot.solver.preflop.realisation import realisation

# Rivals fold just often enough that a raise breaks even for a hand with this share of the pot, if it is called.
_BLUFF_ALL_IN, _BLUFF_DEEP = 0.33, 0.2
_BLUR = 0.5  # of the share of a range that goes on: the width of its edge


class _Hands(NamedTuple):
    order: NDArray[np.intp]  # the best first
    combos: Weights
    duty: Weights  # how much of the defence against a raise falls to one who holds it
    wins: Floats  # by rival's hand and one's own, over the holdings that can meet
    meetings: Floats


@cache
def best_first() -> NDArray[np.intp]:
    """The hands by their equity against ranges that favour good hands."""
    weights = COMBOS
    for _ in range(2):
        order = np.argsort(-(equities() @ weights), kind="stable")
        weights = COMBOS * np.exp(-_better(order) / 0.15)
    return order


def _better(order: NDArray[np.intp]) -> Weights:
    """By hand: the share of all holdings that come before it."""
    return np.asarray((COMBOS[order].cumsum() / COMBOS.sum())[np.argsort(order)])


@cache
def _hands() -> _Hands:
    tables = (np.ascontiguousarray(table.T, np.float32) for table in (equities() * meetings(), meetings()))
    return _Hands(best_first(), COMBOS, np.exp(-_better(best_first()) / 0.1), *tables)


def estimated(terms: Terms, round: Round, actions: Sequence[Action], ranges: Weights) -> Weights:
    """By action and hand: what each adds to folding, in big blinds."""
    seat, values = round.queue[0], np.zeros((len(actions), HANDS))
    totals = [stack + bet for stack, bet in zip(round.stacks, round.bets, strict=True)]
    rivals = np.array(sorted([other for other in round.live if other != seat], key=totals.__getitem__))
    bets, reach = np.array([round.bets, totals], float)
    model = realisation(round.rules.game.structure.limited)
    deepest = float(depth_of(round.rules, np.array(np.inf), np.array(1.0)))
    for row, action in zip(values, actions, strict=True):
        if action.kind != "fold":
            level = float(min(action.to or round.bets[seat] + round.to_call(seat), totals[rivals[-1]]))
            raiser = seat if action.kind == "raise" else -1 if round.aggressor is None else round.aggressor
            table = _Table(seat, raiser, rivals, bets, reach, float(round.pot), level, deepest)
            called = round.pot + round.to_call(seat) + 2 * max(level - round.price, 0)
            _estimate(row, table, ranges, _hands(), model, 1 - terms.rake.on(int(called)) / max(called, 1))
    return values / terms.big_blind


class _Table(NamedTuple):
    seat: int
    raiser: int  # the last, or -1
    rivals: NDArray[np.intp]  # the shortest first
    bets: Weights  # by seat, before the action
    reach: Weights  # the same with the stacks
    pot: float
    level: float  # the seat's bet after it
    deepest: float  # the most chips behind that matter


@kernel
def _estimate(values: Weights, table: _Table, ranges: Weights, hands: _Hands, model: Realisation, kept: float) -> None:
    count = len(table.rivals)
    held, stays = np.empty((count, HANDS)), np.empty(count)
    _defend(table, ranges, hands, held, stays)
    ending = _pot_within(table, table.level)
    for nth in range(count):
        ending += stays[nth] * _owed(table, table.rivals[nth]) / min(max(stays.sum(), 1e-9), 1)

    unbeaten, paying = np.empty((count, HANDS)), np.empty((count, HANDS))
    realised, betting, taken = np.full(HANDS, 1e-9), np.full(HANDS, 1e-9), np.ones(HANDS)
    for nth in range(count):
        rival = table.rivals[nth]
        equity, staying = _against(held[nth], ranges[rival], hands)
        behind = min(min(table.reach[table.seat], table.reach[rival]) - table.level, table.deepest)
        share = _share(table, rival, max(behind, 0) / ending, held[nth], equity, model)
        weight = _share_in_reach(table, rival)
        for hand in range(HANDS):
            unbeaten[nth, hand] = 1 - staying[hand] * (1 - equity[hand])
            paying[nth, hand] = staying[hand] * equity[hand] / unbeaten[nth, hand]
            realised[hand] += weight * staying[hand] * share[hand] / equity[hand]
            betting[hand] += weight * staying[hand]
            taken[hand] *= 1 - staying[hand]

    # From the last side pot to the main one. Against several, the odds against winning add up.
    won, against = np.zeros(HANDS), np.zeros(HANDS)
    for nth in range(count - 1, -1, -1):
        top = min(table.reach[table.rivals[nth]], table.level)
        bottom = min(table.reach[table.rivals[nth - 1]], table.level) if nth else 0.0
        for hand in range(HANDS):
            against[hand] += 1 / unbeaten[nth, hand] - 1
        if nth and top == bottom:
            continue
        pot = np.full(HANDS, _pot_within(table, top) - (_pot_within(table, bottom) if nth else 0))
        for other in range(nth, count):
            owed = max(top - max(table.bets[table.rivals[other]], bottom), 0)
            for hand in range(HANDS):
                pot[hand] += owed * paying[other, hand]
        for hand in range(HANDS):
            won[hand] += pot[hand] / (1 + against[hand])

    cost = table.level - table.bets[table.seat]
    for hand in range(HANDS):
        at_once = taken[hand] * _pot_within(table, table.level)
        values[hand] = at_once + (won[hand] - at_once) * kept * realised[hand] / betting[hand] - cost


@inline
def _pot_within(table: _Table, level: float) -> float:
    """After the action, without the parts of bets that are above `level`."""
    pot = table.pot + min(table.level, level) - min(table.bets[table.seat], level)
    for bet in table.bets:
        pot -= max(bet - level, 0)
    return pot


@inline
def _owed(table: _Table, rival: int) -> float:
    owed: float = max(min(table.level, table.reach[rival]) - table.bets[rival], 0)
    return owed


@inline
def _share_in_reach(table: _Table, rival: int) -> float:
    """Of the pot before the action. A stack of crumbs can't defend the rest."""
    beyond = 0.0
    for bet in table.bets:
        beyond += max(bet - table.reach[rival], 0)
    return max(1 - beyond / table.pot, 1e-9)


@kernel
def _defend(table: _Table, ranges: Weights, hands: _Hands, held: Weights, stays: Weights) -> None:
    """Sets the part of each rival's range that goes on, and its share. Strong ranges with good odds defend most."""
    duties, sizes, most = np.zeros(len(stays)), np.zeros(len(stays)), 0.0
    for nth, rival in enumerate(table.rivals):
        for hand in range(HANDS):
            sizes[nth] += ranges[rival, hand] * hands.combos[hand]
            duties[nth] += ranges[rival, hand] * hands.combos[hand] * hands.duty[hand]
        duties[nth] *= (table.level + 1) / (_owed(table, rival) + 0.3 * table.level + 1) / sizes[nth]
        duties[nth] *= _share_in_reach(table, rival)
        most = max(most, _owed(table, rival))
    cost, pot = table.level - table.bets[table.seat], _pot_within(table, table.level)
    behind = min(table.reach[table.seat], table.reach[table.rivals[-1]]) - table.level
    bluff = _BLUFF_ALL_IN + (_BLUFF_DEEP - _BLUFF_ALL_IN) * min(behind / (pot + most + 1), 1)
    for nth, rival in enumerate(table.rivals):
        owed = _owed(table, rival)
        called = min(table.bets[rival] + owed, table.level)
        risk = max(called - table.bets[table.seat], 0) if cost > owed else cost
        loss = max(risk - bluff * (_pot_within(table, called) + owed), 0)
        folding = (loss / (loss + pot - cost + 1e-9)) ** (duties[nth] / duties.sum()) if owed else 0.0
        going, above = 1 - folding, 0.0
        blur = _BLUR * min(going, folding) + 1e-9
        for hand in hands.order:
            weight = ranges[rival, hand] * hands.combos[hand] / sizes[nth] + 1e-12
            kept = _area(going + blur - above, blur) - _area(going + blur - above - weight, blur)
            held[nth, hand] = ranges[rival, hand] * (min(kept / weight, 1) if folding else 1)
            above += weight
        stays[nth] = going


@inline
def _area(width: float, blur: float) -> float:
    """Under a ramp that rises from 0 to 1 over twice `blur`."""
    rising = min(max(width, 0), 2 * blur)
    return rising * rising / (4 * blur) + max(width - 2 * blur, 0)


@kernel
def _against(held: Weights, whole: Weights, hands: _Hands) -> tuple[Weights, Weights]:
    """By one's own hand: its equity against the part of a range that goes on, and the chance of that part."""
    wins, met, dealt = np.zeros(HANDS, np.float32), np.zeros(HANDS, np.float32), np.zeros(HANDS, np.float32)
    for theirs in range(HANDS):
        going, any_way = np.float32(held[theirs]), np.float32(whole[theirs])
        for hand in range(HANDS if going > 1e-9 else 0):
            wins[hand] += going * hands.wins[theirs, hand]
            met[hand] += going * hands.meetings[theirs, hand]
        for hand in range(HANDS if any_way > 1e-9 else 0):
            dealt[hand] += any_way * hands.meetings[theirs, hand]
    equity, staying = np.empty(HANDS), np.empty(HANDS)
    for hand in range(HANDS):
        equity[hand] = (wins[hand] + 1e-12) / (met[hand] + 2e-12)
        staying[hand] = met[hand] / dealt[hand]
    return equity, staying


@kernel
def _share(table: _Table, rival: int, depth: float, held: Weights, equity: Weights, model: Realisation) -> Weights:
    """Of the pot, for each hand against one rival, by `realisation.py`."""
    seat, knot = table.seat, 0
    role = IP_RAISED if table.raiser == max(seat, rival) else OOP_RAISED if table.raiser == min(seat, rival) else LIMPED
    while knot < len(KNOTS) - 2 and depth > KNOTS[knot + 1]:
        knot += 1
    along = min((depth - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot]), 1)
    slope = model.slopes[role, knot] * (1 - along) + model.slopes[role, knot + 1] * along
    below, above = model.forms[role, knot, int(seat > rival)], model.forms[role, knot + 1, int(seat > rival)]

    theirs, share = np.zeros(TRAITS), np.empty(HANDS)
    for hand in range(HANDS):
        share[hand] = 0.5 + slope * (equity[hand] - 0.5)
        for trait in range(TRAITS if held[hand] else 0):
            theirs[trait] += held[hand] * model.counted_traits[trait, hand]
    for own in range(TRAITS):
        worth = 0.0
        for trait in range(TRAITS):
            worth += theirs[trait] * (below[trait, own] * (1 - along) + above[trait, own] * along)
        worth /= theirs[0] + 1e-30
        for hand in range(HANDS):
            share[hand] += worth * model.traits[own, hand]
    for hand in range(HANDS):
        share[hand] = max(share[hand], 0)
    return share
