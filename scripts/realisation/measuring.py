"""What each starting hand wins in one ending, from quick solves of a few flops.

A hand's luck on a few flops would swamp what is measured. So it is taken out by control variates: facts about a holding
on a flop, such as its equity, whose means over all flops are known.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from realisation.endings import Ending
from sidepot import equity_by_holding, solve, strength_by_holding
from sidepot.cards.card import write_cards
from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import Weights
from sidepot.solver.multiway.realisation import IP_RAISED, LIMPED, OOP_RAISED, depth_of
from sidepot.solver.preflop.matchups import HANDS, equities, meetings
from sidepot.solver.study.flops import distinct_flops

# Values before any bet barely differ with more sizes or iterations, which would take twice as long.
SETTINGS = {"bets": "75,allin; flop=40", "raises": "75", "max_raises": 2, "iterations": 60, "quick": True}
_KNEES = np.array([0, 0.35, 0.5, 0.65, 0.75, 0.82, 0.88, 0.93])[:, None]
_MEMBERS = np.eye(HANDS)[CELL]


class Measured(NamedTuple):
    """Arrays are by player, out of position first, and by hand."""

    role: int
    depth: float
    flops: int
    ranges: Weights
    equities: Weights
    shares: Weights  # of the pot


def measure(ending: Ending, flops: int, seed: int) -> Measured:
    closed, random = ending.round.closed(), np.random.default_rng(seed)
    first, last = closed.live
    stack, game, ranges = closed.stacks[first], closed.rules.game.key, ending.ranges[:, CELL]
    all_in = (meetings() * equities()) @ ending.ranges[::-1].T / (meetings() @ ending.ranges[::-1].T)
    shares, weights, luck = [], [], []
    for _ in range(flops):
        flop = write_cards(tuple(random.choice(52, 3, replace=False).tolist()))
        node = solve(flop, *ranges, closed.pot, stack, game=game, big_blind=closed.rules.min_bet, **SETTINGS).at()
        shares.append([node.values(player) / closed.pot for player in ("oop", "ip")])
        weights.append([unblocked_weight(node.range(rival)) for rival in ("ip", "oop")])
        hit = _facts(flop) - _mean_facts()
        edges = [node.equity(player) - all_in[CELL, side] for side, player in enumerate(("oop", "ip"))]
        luck.append([np.vstack([hit, edge]) for edge in edges])
    adjusted = [_without_luck(*(np.array(table)[:, side] for table in (shares, weights, luck))) for side in (0, 1)]
    role = {first: OOP_RAISED, last: IP_RAISED}.get(ending.round.aggressor, LIMPED)
    depth = float(depth_of(closed.rules, np.array(stack), np.array(closed.pot)))
    return Measured(role, depth, flops, ending.ranges, all_in.T, np.array(adjusted))


def _without_luck(shares: Weights, weights: Weights, luck: Weights) -> Weights:
    """By hand, from numbers by flop and holding. `luck` is by fact too, and its slopes are fitted within each hand."""
    table = np.concatenate([luck, shares[:, None]], axis=1)
    weights = weights * np.isfinite(table).all(axis=1)
    table = np.nan_to_num(table)
    means = np.einsum("fkh,fh->kh", table, weights) @ _MEMBERS / (weights.sum(axis=0) @ _MEMBERS)
    apart = table - means[:, CELL]
    products = np.einsum("fjh,fkh,fh->jk", apart, apart, weights / weights.sum())
    slopes = np.linalg.solve(products[:-1, :-1] + 1e-7 * np.eye(len(products) - 1), products[:-1, -1])
    return means[-1] - slopes @ means[:-1]


def _facts(flop: str) -> Weights:
    """By fact and holding. Equity beyond present strength is a draw's."""
    equity, strength = equity_by_holding("random", flop), strength_by_holding("random", flop)
    draws = np.maximum(equity - strength - np.array([[0], [0.15]]), 0)
    return np.vstack([np.maximum(equity - _KNEES, 0), np.maximum(strength - np.array([[0], [0.9], [0.97]]), 0), draws])


@cache
def _mean_facts() -> Weights:
    flops = distinct_flops(np.ones(len(CELL)), np.ones(len(CELL)))
    sums = dealt = 0
    for index, count in enumerate(flops.counts):
        facts = _facts(write_cards(flops.flop(index)))
        sums, dealt = sums + count * np.nan_to_num(facts), dealt + count * np.isfinite(facts[0])
    return (sums @ _MEMBERS / (dealt @ _MEMBERS))[:, CELL]
