"""The cards of the reduced game that follows a street.

On a river, hands are in levels of strength. Seen from the flop, the rivers of each turn are in a few classes that help
the same hands, and the hands on each turn are in buckets that fare alike on those rivers, which keeps draws apart.
Every card counts, so no hand's outs are lost to a sample.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Weights
from sidepot.solver.core.leaves import Floats
from sidepot.solver.quick.clustering import k_means
from sidepot.solver.quick.runouts import LEVELS, Levels, Runouts

BUCKETS = 48  # on a turn. One more stands for the hands that it blocks
CLASSES = 6  # of river
_MARKS = np.arange(2, LEVELS, 3)  # the levels at which a hand's chance of doing better is a feature
_SIGN = np.sign(np.arange(LEVELS)[:, None] - np.arange(LEVELS))


class Abstraction(NamedTuple):
    """Each is by next card. Of cards that differ only by a swap of suits, one stands for all."""

    counts: Floats  # how many it stands for
    buckets: NDArray[np.uint8]  # by hand: its bucket on a turn, or its level on a river
    # The rest is for turns, and by player.
    arrivals: Floats  # by class and level, and bucket: the chance of coming to that level, given the class
    outcomes: Floats  # by bucket, and class and level: the chance of that class and level
    edges: Floats  # by bucket and rival's bucket: the chance of winning less that of losing


def rivers_after(runouts: Runouts, cards: NDArray[np.intp], counts: Floats) -> Abstraction:
    levels = runouts.levels[np.searchsorted(runouts.cards, cards)]
    nothing = np.zeros((0, 0, 0, 0), np.float32)
    return Abstraction(counts, levels, nothing, nothing, nothing)


def turns_after(runouts: Runouts, cards: NDArray[np.intp], counts: Floats, ranges: Weights) -> Abstraction:
    """`ranges` are by player and hand, with some weight on every hand."""
    turns = [_turn(runouts.levels[runouts.masks & BIT[card] != 0], ranges) for card in cards]
    buckets, arrivals, outcomes, edges = zip(*turns, strict=True)
    tables = (np.ascontiguousarray(table, np.float32) for table in (arrivals, outcomes, edges))
    return Abstraction(counts, np.array(buckets), *tables)


def _turn(levels: Levels, ranges: Weights) -> tuple[NDArray[np.uint8], Weights, Weights, Weights]:
    """`levels` is by river and hand."""
    alive = levels.min(axis=0) < LEVELS
    levels, ranges = levels[:, alive], ranges[:, alive]
    classes, buckets = _classes_and_buckets(levels, ranges.mean(axis=0).astype(np.float32))

    rivers, hands = np.nonzero(levels < LEVELS)
    cells = (buckets[hands].astype(np.intp) * CLASSES + classes[rivers]) * LEVELS + levels[rivers, hands]
    outcomes = np.array([np.bincount(cells, weights[hands], BUCKETS * CLASSES * LEVELS) for weights in ranges], float)
    outcomes = outcomes.reshape(2, BUCKETS, CLASSES, LEVELS)
    outcomes /= np.maximum(outcomes.sum(axis=(2, 3), keepdims=True), 1e-300)
    class_chances = np.maximum(np.bincount(classes, minlength=CLASSES), 1) / len(levels)
    arrivals = outcomes / class_chances[:, None]

    leads = np.einsum("lm,bcm->bcl", _SIGN.astype(np.float64), arrivals[1])
    edges = np.einsum("acl,bcl->ab", outcomes[0], leads)
    by_hand = np.full(len(alive), BUCKETS, np.uint8)
    by_hand[alive] = buckets
    flat = 2, BUCKETS, CLASSES * LEVELS
    return by_hand, arrivals.reshape(flat).transpose(0, 2, 1), outcomes.reshape(flat), np.array([edges, -edges.T])


def _classes_and_buckets(levels: Levels, weights: Floats) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    dealt = levels < LEVELS
    rivers = dealt.sum(axis=0, dtype=np.float32)
    strength = np.where(dealt, levels, 0) / np.float32(LEVELS)
    strength = np.where(dealt, strength, strength.sum(axis=0) / rivers)
    classes = k_means((strength * np.sqrt(weights)).T.copy(), np.ones(len(levels), np.float32), CLASSES)

    chances = [((levels > mark) & dealt).sum(axis=0, dtype=np.float32) / rivers for mark in _MARKS]
    by_class = [
        strength[members].mean(axis=0) * np.float32(np.sqrt(len(_MARKS) * members.mean()))
        for members in (classes == number for number in np.unique(classes))
    ]
    return classes, k_means(np.array([*chances, *by_class]), weights, BUCKETS)
