"""Discounted CFR for every seat at once, in one walk of the tree.

Values are each hand's own, given that it has come to a node. Each player trembles: they take every action a little of
the time, mostly with the hands that lose least by it. So every line has a sensible range, and a reply to fit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, larger, smaller
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.leaves import LeafModel, Path, value_leaf
from sidepot.solver.multiway.ranges import PART, PARTS, TINY, Ranges, dot, get, put, set_range
from sidepot.solver.multiway.tree import COUNT, DEPTH, FIRST, LEAF, LIVE, NOBODY, PLAYING, SEAT, SIDE

LEARN, SCORE, BEST_RESPONSE = range(3)
_TREMBLE = np.float32(0.0005)  # the share of a range that takes each action, at the least
_MOST_TREMBLE = 0.04  # of any one hand's weight
_UNHELD = 1e-5  # as a weight: gives a hand that never comes to a node the mean of its latest odds there


class NodeTables(NamedTuple):
    """By node and hand. An action goes by the node that it leads to."""

    odds: Floats  # as last played
    values: Floats  # to the seat that takes the action
    regrets: Floats
    leanings: Floats  # the regrets with the last of them counted twice, which damps their swings
    trembles: Floats
    odds_sums: Floats
    value_means: Floats
    softness: Floats  # by node alone: a hand that loses this much more by an action takes it 1/e as often
    chances: Floats  # by node alone: of the action, over the whole range


class Walk(NamedTuple):
    mode: int
    side: int = 0  # whose decisions learn
    trembling: bool = False  # whether to set the trembles anew
    gains: float = 0.0  # what is kept of positive regrets
    losses: float = 0.0  # of negative ones
    past: float = 0.0  # of the sums of odds
    fresh: float = 0.0  # the latest values' part in their mean


def learning(iteration: int) -> Walk:
    """Iterations count from 0. The two sides take turns, as two players do in CFR: a raise passes to the other side."""
    turns, side = divmod(iteration, 2)
    gains, losses = (turns**power / (turns**power + 1) for power in (1.2, 0.7))
    past, fresh = (iteration / (iteration + 1)) ** 3, min(9 / (iteration + 1), 1.0)
    return Walk(LEARN, side, iteration % 3 == 2, gains, losses, past, fresh)


@kernel
def walk(
    nodes: NDArray[np.int32],
    tour: NDArray[np.int32],
    tables: NodeTables,
    model: LeafModel,
    ranges: Ranges,
    path: Path,
    how: Walk,
) -> None:
    """The first ranges are the seats' own at the root. After them is one for each depth: that of the last to act."""
    _walk(nodes, tour, tables, model, ranges, path, how)  # where no references to all these arrays are counted


@inline
def _walk(
    nodes: NDArray[np.int32],
    tour: NDArray[np.int32],
    tables: NodeTables,
    model: LeafModel,
    ranges: Ranges,
    path: Path,
    how: Walk,
) -> None:
    for seat in range(path.holds.shape[1]):
        path.holds[0, seat], path.reach[0, seat] = seat, 1
        set_range(ranges, seat, model.matchups)
    for step in tour:
        node = step if step >= 0 else ~step
        depth = nodes[node, DEPTH]
        if step >= 0:
            path.nodes[depth] = node
            _arrive(nodes, tables, model, ranges, path, node)
            if nodes[node, SEAT] == NOBODY:
                value_leaf(model, ranges, path, nodes[node, LEAF], depth)
            else:
                _begin(nodes, tables, ranges, path, node, how)
        else:
            if nodes[node, SEAT] != NOBODY:
                _choose(nodes, tables, path, node, how)
                if how.trembling:
                    _tremble(nodes, tables, model, ranges, path, node, how)
            if depth:
                _carry_up(nodes, tables, ranges, path, node, path.nodes[depth - 1])


@inline
def _arrive(
    nodes: NDArray[np.int32], tables: NodeTables, model: LeafModel, ranges: Ranges, path: Path, node: int
) -> None:
    """Narrows the range of the seat whose action leads here."""
    seats, depth = path.holds.shape[1], nodes[node, DEPTH]
    if not depth:
        return
    mover = nodes[path.nodes[depth - 1], SEAT]
    for part in range(PARTS):
        before = get(ranges.weights, path.holds[depth - 1, mover], part)
        put(ranges.weights, seats + depth, part, before * (get(tables.odds, node, part) + TINY))
    tables.chances[node] = set_range(ranges, seats + depth, model.matchups)
    for seat in range(seats):
        path.holds[depth, seat] = seats + depth if seat == mover else path.holds[depth - 1, seat]
        path.reach[depth, seat] = path.reach[depth - 1, seat] * (1 if seat == mover else tables.chances[node])


@inline
def _begin(nodes: NDArray[np.int32], tables: NodeTables, ranges: Ranges, path: Path, node: int, how: Walk) -> None:
    """Sets the odds of a node's actions, by regret matching."""
    seats, depth = path.holds.shape[1], nodes[node, DEPTH]
    for seat in range(seats):
        path.means[depth, seat] = 0
        for part in range(PARTS if nodes[node, PLAYING] >> seat & 1 else 0):
            put(path.values, depth * seats + seat, part, filled(0, PART))
    first, end = nodes[node, FIRST], nodes[node, FIRST] + nodes[node, COUNT]
    for part in range(PARTS if how.mode == LEARN else 0):
        leaning, free = filled(0, PART), filled(1, PART)
        for child in range(first, end):
            leaning += get(tables.leanings, child, part) + TINY
            free -= get(tables.trembles, child, part)
        free /= leaning
        held = get(ranges.weights, path.holds[depth, nodes[node, SEAT]], part) + _UNHELD
        for child in range(first, end):
            odds = (get(tables.leanings, child, part) + TINY) * free + get(tables.trembles, child, part)
            put(tables.odds, child, part, odds)
            put(tables.odds_sums, child, part, get(tables.odds_sums, child, part) * how.past + held * odds)


@inline
def _choose(nodes: NDArray[np.int32], tables: NodeTables, path: Path, node: int, how: Walk) -> None:
    """With the actions' values known: sets the node's value to the seat to act, and updates its regrets."""
    seat, depth = nodes[node, SEAT], nodes[node, DEPTH]
    first, end = nodes[node, FIRST], nodes[node, FIRST] + nodes[node, COUNT]
    for part in range(PARTS):
        value, free, best = filled(0, PART), filled(1, PART), get(tables.values, first, part)
        for child in range(first, end):
            own, tremble = get(tables.values, child, part), get(tables.trembles, child, part)
            value += (get(tables.odds, child, part) - tremble) * own
            free, best = free - tremble, larger(best, own)
        value = best if how.mode == BEST_RESPONSE else value / free
        put(path.values, depth * path.holds.shape[1] + seat, part, value)
        for child in range(first, end if how.mode == LEARN and how.side == nodes[node, SIDE] else first):
            regret = (get(tables.values, child, part) - value) * path.reach[depth, seat]
            old = get(tables.regrets, child, part)
            regrets = larger(old, 0) * how.gains + smaller(old, 0) * how.losses + regret
            put(tables.regrets, child, part, regrets)
            put(tables.leanings, child, part, larger(regrets + regret, 0))


@inline
def _tremble(
    nodes: NDArray[np.int32], tables: NodeTables, model: LeafModel, ranges: Ranges, path: Path, node: int, how: Walk
) -> None:
    first, end = nodes[node, FIRST], nodes[node, FIRST] + nodes[node, COUNT]
    for part in range(PARTS):
        best = filled(-np.inf, PART)
        for child in range(first, end):
            mean = get(tables.value_means, child, part)
            mean += (get(tables.values, child, part) - mean) * how.fresh
            put(tables.value_means, child, part, mean)
            best = larger(best, mean)
        for child in range(first, end):
            # Near 1 / exp(loss), but where every hand loses much, those that lose least still stand out.
            loss = (best - get(tables.value_means, child, part)) * (1 / 8 / tables.softness[child])
            liking = 1 / (1 + smaller(loss, 100))
            for _ in range(3):
                liking *= liking
            put(tables.trembles, child, part, liking * get(model.matchups.combos, 0, part))
    for child in range(first, end):
        scale = _TREMBLE / dot(
            tables.trembles, child, ranges.weights, path.holds[nodes[node, DEPTH], nodes[node, SEAT]]
        )
        for part in range(PARTS):
            liking = get(tables.trembles, child, part) / larger(get(model.matchups.combos, 0, part), 1)
            put(tables.trembles, child, part, smaller(liking * scale, _MOST_TREMBLE))


@inline
def _carry_up(nodes: NDArray[np.int32], tables: NodeTables, ranges: Ranges, path: Path, node: int, parent: int) -> None:
    seats, depth, mover = path.holds.shape[1], nodes[node, DEPTH], nodes[parent, SEAT]
    before = path.holds[depth - 1, mover]
    for seat in range(seats):
        path.means[depth - 1, seat] += tables.chances[node] * path.means[depth, seat]
        own, above, goes_on = depth * seats + seat, (depth - 1) * seats + seat, nodes[node, LIVE] >> seat & 1
        for part in range(PARTS if nodes[parent, PLAYING] >> seat & 1 else 0):
            value = get(path.values, own, part) if goes_on else filled(path.means[depth, seat], PART)
            if seat == mover:
                put(tables.values, node, part, value)
            else:
                # The mover can't have the cards of the hand that watches.
                chance = get(ranges.present, seats + depth, part) / get(ranges.present, before, part)
                put(path.values, above, part, get(path.values, above, part) + value * chance * tables.chances[node])
