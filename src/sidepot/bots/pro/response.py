"""A restricted Nash response (Johanson, Zinkevich and Bowling, 2007) over one street, with hands in buckets.

Part of the time the rival plays as believed, and otherwise finds their best reply. So the answer takes what they give,
and stays hard to punish.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.buckets.matchups import BUCKETS, Floats
from sidepot.bots.pro.street import BucketStreet
from sidepot.cards.holdings import Weights
from sidepot.kernels.floats import filled, load, store, total
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.cfr import discounted
from sidepot.solver.core.street import SOURCE, Nodes, ascend, descend, mean_odds
from sidepot.solver.core.tree import COUNT, FIRST, FOLDED, KIND, SLOT

_ITERATIONS = 64
_FLOOR = 1e-7  # of a range, in each bucket: keeps products clear of the subnormal numbers, which are slow
_discounted = inline(discounted)


def respond(
    street: BucketStreet, terms: Weights, ranges: Weights, edge: Floats, implied: Floats, beliefs: Weights, trust: float
) -> Weights:
    """By bucket: the odds of each of the street's actions.

    `ranges` and `terms` are one's own and the rival's. An ending is worth its first term, plus the second times
    `edge`, plus the third times `implied`.
    `beliefs` has the rival's rates of folding, raising and bluffing, by node.
    """
    believed = trust * _believed(street.nodes, street.moves, street.own, beliefs, ranges[1])
    free = (ranges * [[1], [1 - trust]] + _FLOOR).astype(np.float32)
    regrets, sums = np.zeros((2, len(street.nodes), BUCKETS), np.float32)
    tables = terms.astype(np.float32), free, believed.astype(np.float32), edge, implied
    _iterate(street.nodes, street.own, regrets.ravel(), sums.ravel(), *tables)
    slots = slice(slot := street.nodes[street.decision, SLOT], slot + len(street.actions))
    return mean_odds(sums[slots], regrets[slots]).T


@kernel
def _believed(nodes: Nodes, moves: NDArray[np.intp], own: int, beliefs: Weights, weights: Weights) -> Weights:
    """By node: the rival's range, if they play as believed."""
    reach = np.zeros((len(nodes), BUCKETS))
    reach[0] = weights
    for node in range(len(nodes)):
        first, count = nodes[node, FIRST], nodes[node, COUNT]
        if nodes[node, KIND] == own:
            for child in range(first, first + count):
                reach[child] = reach[node]
        elif count:
            raising = beliefs[node, 1] if moves[first + count - 1] == 2 else 0.0
            bands = banded(reach[node], beliefs[node, 0], raising, beliefs[node, 2])
            for child in range(first, first + count):
                if child == first or moves[child] != moves[child - 1]:  # a second size is only ever a free choice
                    for bucket in range(BUCKETS):
                        reach[child, bucket] = reach[node, bucket] * bands[moves[child], bucket]
    return reach


@inline
def _row(table: Floats, node: int) -> Any:
    return load(table, node * BUCKETS, BUCKETS)


@inline
def _against(matrix: Floats, reach: Floats) -> Any:
    """Each bucket's result against a range. A column of the matrix is minus the same row."""
    results = filled(0, BUCKETS)
    for other in range(BUCKETS):
        results -= _row(matrix, other) * reach[other]
    return results


@kernel
def _iterate(
    nodes: Nodes,
    own: int,
    regrets: Floats,
    sums: Floats,
    terms: Floats,
    ranges: Floats,
    believed: Floats,
    edge: Floats,
    implied: Floats,
) -> None:
    rows, reach = np.zeros((len(nodes), BUCKETS), np.float32), np.zeros(BUCKETS, np.float32)
    for iteration in range(_ITERATIONS):
        for player in (own, 1 - own):
            how, ours = _discounted(player, iteration), np.float32(player == own)
            own_terms = terms[int(player != own)]
            store(rows, 0, _row(ranges, int(player == own)))
            descend(nodes, regrets, sums, rows, 0, BUCKETS, how)
            for node in range(len(nodes)):
                if nodes[node, KIND] < FOLDED:
                    continue
                store(reach, 0, _row(rows, nodes[node, SOURCE + player]) + _row(believed, node) * ours)
                value = filled(0, BUCKETS) + own_terms[node, 0] * total(_row(reach, 0))
                if own_terms[node, 1]:
                    value += _against(edge, reach) * own_terms[node, 1]
                if own_terms[node, 2]:
                    value += _against(implied, reach) * own_terms[node, 2]
                store(rows, node * BUCKETS, value)
            ascend(nodes, regrets, rows, 0, BUCKETS, how)
