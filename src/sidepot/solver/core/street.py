"""A pass over one street's betting, for solvers whose rows hold buckets of hands. Nodes count from the street's first.

A node's numbers begin at `at + SLOT * width`, with a row of `width` for each action.
"""

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, load, store, total
from sidepot.kernels.jit import inline
from sidepot.solver.core.cfr import Pass, learn, split
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.tree import COUNT, FIRST, FOLDED, KIND, LANES, SLOT, Tree

Nodes = NDArray[np.int32]
SOURCE = 4  # two more columns: for each player's pass, the row that holds the other's range


def street_nodes(tree: Tree, first_slot: int = 0) -> Nodes:
    """From a tree of one street. The second player's slots follow the first's."""
    nodes = np.column_stack([tree.flat.nodes, tree.flat.sources.T[:-1]])
    turns = nodes[:, KIND] < FOLDED
    nodes[turns, SLOT] += first_slot + nodes[turns, KIND] * int(tree.slots[0, 0])
    return nodes


@inline
def descend(nodes: Nodes, regrets: Floats, sums: Floats, rows: Floats, at: int, width: int, how: Pass) -> None:
    """Shares the other player's range, from the first row, among their actions."""
    for node in range(len(nodes)):
        if nodes[node, KIND] == 1 - how.player:
            place, source = at + nodes[node, SLOT] * width, nodes[node, SOURCE + how.player]
            if nodes[node, COUNT] == 2:  # with a constant, the loops unroll
                split(regrets, sums, rows, place, width, 2, source, nodes[node, FIRST], how)
            else:
                split(regrets, sums, rows, place, width, nodes[node, COUNT], source, nodes[node, FIRST], how)


@inline
def ascend(nodes: Nodes, regrets: Floats, rows: Floats, at: int, width: int, how: Pass) -> None:
    """Carries the leaves' values up to the first row, and updates the player's regrets."""
    stride = rows.shape[1]
    for node in range(len(nodes) - 1, -1, -1):
        kind, first, count = nodes[node, KIND], nodes[node, FIRST], nodes[node, COUNT]
        if kind == 1 - how.player:
            for hand in range(0, width, LANES):
                value = load(rows, first * stride + hand, LANES)
                for child in range(first + 1, first + count):
                    value += load(rows, child * stride + hand, LANES)
                store(rows, node * stride + hand, value)
        elif kind == how.player and count == 2:
            learn(regrets, rows, at + nodes[node, SLOT] * width, width, 2, node, first, how)
        elif kind == how.player:
            learn(regrets, rows, at + nodes[node, SLOT] * width, width, count, node, first, how)


@inline
def row_sum(rows: Floats, row: int, width: int) -> float:
    lanes = filled(0, LANES)
    for hand in range(0, width, LANES):
        lanes += load(rows, row * rows.shape[1] + hand, LANES)
    whole: float = total(lanes)
    return whole


@inline
def fill_row(rows: Floats, row: int, width: int, number: float) -> None:
    for hand in range(0, width, LANES):
        store(rows, row * rows.shape[1] + hand, filled(number, LANES))


def mean_odds(sums: Floats, regrets: Floats) -> NDArray[np.float64]:
    """One node's strategy, with the actions on the first axis. A hand that never got there has its latest odds."""
    latest = np.maximum(regrets, 0, dtype=np.float64)
    odds = np.where(sums.any(axis=0), sums, np.where(latest.any(axis=0), latest, 1.0))
    return np.asarray(odds / odds.sum(axis=0))
