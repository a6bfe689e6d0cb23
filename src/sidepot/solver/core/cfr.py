"""One pass over the tree for one player: the other's range flows down, and each hand's values come back up.

A board is opened, its next boards are walked, and it is closed. Each step covers a whole street's betting.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, larger, load, smaller, store
from sidepot.kernels.jit import inline, kernel
from sidepot.kernels.lanes import Lanes, Memory, vectorised
from sidepot.solver.core.boards import ORBIT, PARENT, BoardTables
from sidepot.solver.core.leaves import Floats, Workspace, value_leaves
from sidepot.solver.core.tree import COUNT, FIRST, KIND, LANES, SLOT, Flat

# A pass updates regrets, or values the best response to the mean strategy, or values that strategy itself.
LEARN, RESPOND, FOLLOW = range(3)
_FLUSH = 1e-20  # adding and subtracting this rounds away the subnormal numbers, which are slow


class Stores(NamedTuple):
    """By board, player, action and hand. A locked hand's regrets hold its odds, and never change."""

    regrets: Floats
    strategy: Floats  # the discounted sum of each action's reach, which is in proportion to the mean strategy
    locks: NDArray[np.int32]  # by board and the street's node: a row of `free`, or -1. Empty where nothing is locked
    free: Floats  # by hand: 1, or 0 where it is locked


class Cards(NamedTuple):
    """The first board's next cards, as work for threads to share."""

    steps: NDArray[np.int64]
    starts: NDArray[np.int64]  # of each card's steps
    row: int  # the first in which the first street's deals gather
    values: Floats  # by card, deal and hand. Kept apart so that their sum is the same whoever walked them
    taken: NDArray[np.int64]  # how many so far


class Pass(NamedTuple):
    player: int
    mode: int
    gains: float = 1.0  # what is kept of positive regrets
    losses: float = 1.0  # of negative ones
    past: float = 1.0  # and of the strategy's sum


def discounted(player: int, iteration: int) -> Pass:
    """A pass of discounted CFR. Iterations count from 0."""
    return Pass(player, LEARN, iteration**1.5 / (iteration**1.5 + 1), 0.5, (iteration / (iteration + 1)) ** 4)


@inline
def _positive(table: Floats, at: int) -> Any:
    return larger(load(table, at, LANES), 0)


@inline
def _matching(table: Floats, at: int, width: int, count: int) -> tuple[Any, Any]:
    """What to add to each action's positive part, and their sum then: with none positive, the odds are even."""
    total = _positive(table, at)
    for action in range(1, count):
        total += _positive(table, at + action * width)
    even = larger(1 - total * 1e30, 0)
    return even, total + even * count


@inline
def split(
    table: Floats, sums: Floats, rows: Floats, at: int, width: int, count: int, source: int, first: int, how: Pass
) -> None:
    """Shares the other player's range among their actions."""
    stride = rows.shape[1]
    for hand in range(0, width, LANES):
        even, total = _matching(table, at + hand, width, count)
        scale = load(rows, source * stride + hand, LANES) / total
        for action in range(count):
            place = at + action * width + hand
            reach = (_positive(table, place) + even) * scale
            store(rows, (first + action) * stride + hand, reach)
            if how.mode == LEARN:
                store(sums, place, load(sums, place, LANES) * how.past + reach)


@inline
def _mean(table: Floats, rows: Floats, at: int, width: int, count: int, values: int) -> Any:
    even, total = _matching(table, at, width, count)
    value = filled(0, LANES)
    for action in range(count):
        value += (_positive(table, at + action * width) + even) * load(rows, values + action * rows.shape[1], LANES)
    return value / total


@inline
def _regret(regrets: Floats, place: int, gain: Any, how: Pass) -> Any:
    regret = load(regrets, place, LANES)
    return larger(regret, 0) * how.gains + (smaller(regret, 0) * how.losses - _FLUSH + _FLUSH) + gain


@inline
def learn(regrets: Floats, rows: Floats, at: int, width: int, count: int, node: int, first: int, how: Pass) -> None:
    stride = rows.shape[1]
    for hand in range(0, width, LANES):
        value = _mean(regrets, rows, at + hand, width, count, first * stride + hand)
        store(rows, node * stride + hand, value)
        for action in range(count):
            place, gain = at + action * width + hand, load(rows, (first + action) * stride + hand, LANES) - value
            store(regrets, place, _regret(regrets, place, gain, how))


@inline
def _choose(
    stores: Stores, rows: Floats, at: int, width: int, count: int, node: int, first: int, lock: int, how: Pass
) -> None:
    """The player's turn, in all but the common case of `learn`."""
    stride, table = rows.shape[1], stores.strategy if how.mode == FOLLOW else stores.regrets
    for hand in range(0, width, LANES):
        values, free = (
            first * stride + hand,
            filled(1, LANES) if lock < 0 else load(stores.free, lock * stride + hand, LANES),
        )
        value = filled(0, LANES)
        if lock >= 0 or how.mode == FOLLOW:
            value = _mean(table, rows, at + hand, width, count, values)
        if how.mode == RESPOND:
            best = load(rows, values, LANES)
            for action in range(1, count):
                best = larger(best, load(rows, values + action * stride, LANES))
            value += (best - value) * free
        if how.mode == LEARN:
            for action in range(count):
                place, gain = at + action * width + hand, load(rows, values + action * stride, LANES) - value
                store(table, place, _regret(table, place, gain, how) * free + load(table, place, LANES) * (1 - free))
        store(rows, node * stride + hand, value)


@inline
def _descend(tree: Flat, tables: BoardTables, stores: Stores, rows: Floats, board: int, how: Pass) -> None:
    street, other = tables.streets[board], 1 - how.player
    width, table = _width(tables, board, other), stores.regrets if how.mode == LEARN else stores.strategy
    for node in range(tree.streets[street], tree.streets[street + 1]):
        if tree.nodes[node, KIND] == other:
            at = tables.starts[board, other] + tree.nodes[node, SLOT] * width
            count, source, first = tree.nodes[node, COUNT], tree.sources[how.player, node], tree.nodes[node, FIRST]
            if count == 2:  # most nodes: with a constant, the loops unroll
                split(table, stores.strategy, rows, at, width, 2, source, first, how)
            else:
                split(table, stores.strategy, rows, at, width, count, source, first, how)
    for deal in tree.leaves[tree.spans[street, 2] : tree.spans[street, 3]]:
        rows[tree.nodes[deal, SLOT]] = 0


@inline
def _ascend(tree: Flat, tables: BoardTables, stores: Stores, rows: Floats, board: int, how: Pass) -> None:
    street, width, stride = tables.streets[board], _width(tables, board, how.player), rows.shape[1]
    for node in range(tree.streets[street + 1] - 1, tree.streets[street] - 1, -1):
        kind, first, count = tree.nodes[node, KIND], tree.nodes[node, FIRST], tree.nodes[node, COUNT]
        if kind == 1 - how.player:
            for hand in range(0, width, LANES):
                value = load(rows, first * stride + hand, LANES)
                for child in range(first + 1, first + count):
                    value += load(rows, child * stride + hand, LANES)
                store(rows, node * stride + hand, value)
        elif kind == how.player:
            at = tables.starts[board, kind] + tree.nodes[node, SLOT] * width
            lock = stores.locks[board, node - tree.streets[street]] if len(stores.locks) else -1
            if lock >= 0 or how.mode != LEARN:
                _choose(stores, rows, at, width, count, node, first, lock, how)
            elif count == 2:
                learn(stores.regrets, rows, at, width, 2, node, first, how)
            else:
                learn(stores.regrets, rows, at, width, count, node, first, how)


@inline
def _width(tables: BoardTables, board: int, player: int) -> int:
    count: int = tables.counts[board, player]
    return count + -count % LANES


@inline
def _carry_down(tree: Flat, tables: BoardTables, rows: Floats, board: int, player: int) -> None:
    """The other player's ranges from before this board's last card, in this board's order."""
    before, count = tables.streets[board] - 1, tables.counts[board, 1 - player]
    parents = tables.hands[board, 1 - player, PARENT]
    for deal in tree.leaves[tree.spans[before, 2] : tree.spans[before, 3]]:
        source, target = rows[tree.sources[player, deal]], rows[tree.nodes[deal, FIRST]]
        for hand in range(count):
            target[hand] = source[np.uint16(parents[hand])]
        target[count : _width(tables, board, 1 - player)] = 0


@inline
def _carry_up(tree: Flat, tables: BoardTables, rows: Floats, board: int, player: int) -> None:
    before, parents, chance = tables.streets[board] - 1, tables.hands[board, player, PARENT], tables.chances[board]
    for deal in tree.leaves[tree.spans[before, 2] : tree.spans[before, 3]]:
        source, target = rows[tree.nodes[deal, FIRST]], rows[tree.nodes[deal, SLOT]]
        for hand in range(tables.counts[board, player]):
            target[np.uint16(parents[hand])] += source[hand] * chance


@inline
def _value_deals(tree: Flat, tables: BoardTables, workspace: Workspace, board: int, player: int) -> None:
    """Where one card stood for several, hands that differ only by those suits share their values evenly."""
    street, count, orbits = tables.streets[board], tables.counts[board, player], tables.hands[board, player, ORBIT]
    for deal in tree.leaves[tree.spans[street, 2] : tree.spans[street, 3]]:
        gathered, target = workspace.rows[tree.nodes[deal, SLOT]], workspace.rows[deal]
        for hand in range(len(target)):
            target[hand] = gathered[hand]
        if tables.folded[board]:
            workspace.values[:count, :2] = 0
            for hand in range(count):
                workspace.values[orbits[hand], 0] += gathered[hand]
                workspace.values[orbits[hand], 1] += 1
            for hand in range(count):
                target[hand] = workspace.values[orbits[hand], 0] / workspace.values[orbits[hand], 1]


@kernel
def walk(
    tree: Flat, tables: BoardTables, stores: Stores, workspace: Workspace, steps: NDArray[np.int64], top: int, how: Pass
) -> None:
    """A step is a board's number to open it, or its complement to close it. The `top` board's ranges are given."""
    for step in steps:
        if step >= 0:
            if step != top:
                _carry_down(tree, tables, workspace.rows, step, how.player)
            _descend(tree, tables, stores, workspace.rows, step, how)
        else:
            value_leaves(tree, tables, workspace, ~step, how.player)
            _value_deals(tree, tables, workspace, ~step, how.player)
            _ascend(tree, tables, stores, workspace.rows, ~step, how)
            if ~step != top:
                _carry_up(tree, tables, workspace.rows, ~step, how.player)


@vectorised
def _take_ticket(counter: Memory) -> Lanes:
    return counter.take_ticket()


@kernel
def walk_cards(tree: Flat, tables: BoardTables, stores: Stores, workspace: Workspace, cards: Cards, how: Pass) -> None:
    """Takes the first board's next cards one at a time, until other threads have left none."""
    gathering = workspace.rows[cards.row : cards.row + cards.values.shape[1]].ravel()
    while True:
        card = _take_ticket(cards.taken)
        if card >= len(cards.values):
            break
        gathering[:] = 0
        walk(tree, tables, stores, workspace, cards.steps[cards.starts[card] : cards.starts[card + 1]], 0, how)
        values = cards.values[card].ravel()
        for place in range(len(values)):
            values[place] = gathering[place]


@kernel
def settle(tree: Flat, tables: BoardTables, stores: Stores, trace: float, first: int, step: int) -> None:
    """Turns the strategy's sums into odds. A hand whose sum is well under `trace` has its latest odds instead."""
    for board in range(first, len(tables.streets), step):
        street = tables.streets[board]
        for node in range(tree.streets[street], tree.streets[street + 1]):
            kind, count = tree.nodes[node, KIND], tree.nodes[node, COUNT]
            if kind > 1:
                continue
            width = _width(tables, board, kind)
            at = tables.starts[board, kind] + tree.nodes[node, SLOT] * width
            for hand in range(at, at + width, LANES):
                unseen, seen = _matching(stores.strategy, hand, width, count)
                unseen = larger(unseen, trace / (seen + trace))
                even, total = _matching(stores.regrets, hand, width, count)
                for place in range(hand, hand + count * width, width):
                    latest = (_positive(stores.regrets, place) + even) / total
                    store(
                        stores.strategy,
                        place,
                        _positive(stores.strategy, place) / seen * (1 - unseen) + latest * unseen,
                    )
