"""Discounted counterfactual regret minimisation over one street, with hands in buckets.

At each of the rival's decisions they act as believed with the odds `trust`, and are otherwise free to find their best
reply. That is a data-biased response (Johanson and Bowling, 2009): it takes what they give, and stays hard to punish.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.buckets.matchups import BUCKETS, Floats
from sidepot.bots.pro.tree import CHILDREN, END, FIRST_CHILD, OWN, REACHED_BY, RIVAL, TURN
from sidepot.cards.holdings import Weights
from sidepot.kernels.floats import filled, larger, load, smaller, store, total
from sidepot.kernels.jit import inline, kernel

_ITERATIONS = 64
_TINY = 1e-14  # keeps products clear of the subnormal numbers, which are slow

Links = NDArray[np.int64]


@kernel
def believed(links: Links, beliefs: Weights, weights: Weights) -> Floats:
    """The odds of the rival's action into each node. `beliefs` has their fold, raise and bluffing rates by node."""
    odds = np.zeros((len(links), BUCKETS), np.float32)
    reach = np.empty((len(links), BUCKETS))
    reach[0] = weights
    for node in range(len(links)):
        turn = links[node, TURN]
        first = links[node, FIRST_CHILD]
        count = links[node, CHILDREN]
        for child in range(first, first + count):
            reach[child] = reach[node]
        if turn == RIVAL:
            raising = beliefs[node, 1] if links[first + count - 1, REACHED_BY] == 2 else 0.0
            bands = banded(reach[node], beliefs[node, 0], raising, beliefs[node, 2])
            for child in range(first, first + count):
                # A second size is only ever a free choice.
                if child == first or links[child, REACHED_BY] != links[child - 1, REACHED_BY]:
                    for bucket in range(BUCKETS):
                        odds[child, bucket] = bands[links[child, REACHED_BY], bucket]
                        reach[child, bucket] *= odds[child, bucket] + 1e-6
    return odds


@inline
def _row(table: Floats, node: int) -> Any:
    return load(table, node * BUCKETS, BUCKETS)


@inline
def _against(matrix: Floats, reach: Floats, node: int) -> Any:
    """Each bucket's result against the range at a node. A column of the matrix is minus the same row."""
    results = filled(0, BUCKETS)
    for other in range(BUCKETS):
        results -= _row(matrix, other) * reach[node, other]
    return results


@inline
def _match_regrets(first: int, count: int, regrets: Floats, odds: Floats) -> None:
    sums = filled(0, BUCKETS)
    for child in range(first, first + count):
        sums += larger(_row(regrets, child), _TINY)
    scale = 1 / sums
    for child in range(first, first + count):
        store(odds, child * BUCKETS, larger(_row(regrets, child), _TINY) * scale)


@inline
def _played(odds: Floats, model: Floats, child: int, trust: float) -> Any:
    return _row(odds, child) * (1 - trust) + _row(model, child) * trust


@kernel
def solve_street(
    links: Links,
    terms: Floats,
    ranges: Floats,
    edge: Floats,
    implied: Floats,
    model: Floats,
    trust: Floats,
    decision: int,
) -> Floats:
    """The mean odds of each action at `decision`. An end is worth terms[0] + terms[1] * edge + terms[2] * implied."""
    shape = (len(links), BUCKETS)
    regrets, odds = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    reach, values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    mean = np.zeros((links[decision, CHILDREN], BUCKETS), np.float32)
    for node in range(len(links)):
        _match_regrets(links[node, FIRST_CHILD], links[node, CHILDREN], regrets, odds)

    for iteration in range(1, _ITERATIONS + 1):
        keep = iteration**1.5 / (iteration**1.5 + 1)
        for player in (OWN, RIVAL):
            store(reach, 0, _row(ranges, 1 - player))
            for node in range(len(links)):
                for child in range(links[node, FIRST_CHILD], links[node, FIRST_CHILD] + links[node, CHILDREN]):
                    onward = _row(reach, node)
                    if links[node, TURN] != player:
                        onward = larger(onward * _played(odds, model, child, trust[node]), _TINY)
                    store(reach, child * BUCKETS, onward)
            for node in range(len(links) - 1, -1, -1):
                turn = links[node, TURN]
                first = links[node, FIRST_CHILD]
                count = links[node, CHILDREN]
                value = filled(0, BUCKETS)
                if turn == END:
                    value += (1 - 2 * player) * terms[node, 0] * total(_row(reach, node))
                    if terms[node, 1]:
                        value += _against(edge, reach, node) * terms[node, 1]
                    if terms[node, 2]:
                        value += _against(implied, reach, node) * terms[node, 2]
                elif turn != player:
                    for child in range(first, first + count):
                        value += _row(values, child)
                else:
                    free = filled(0, BUCKETS)
                    for child in range(first, first + count):
                        free += _row(odds, child) * _row(values, child)
                        value += _played(odds, model, child, trust[node]) * _row(values, child)
                    for child in range(first, first + count):
                        regret = _row(regrets, child) + _row(values, child) - free
                        store(regrets, child * BUCKETS, larger(regret, 0) * keep + smaller(regret, 0) * 0.5)
                    _match_regrets(first, count, regrets, odds)
                store(values, node * BUCKETS, value)
        for action in range(len(mean)):
            latest = _row(odds, links[decision, FIRST_CHILD] + action)
            store(mean, action * BUCKETS, _row(mean, action) + latest * iteration**3)
    return mean
