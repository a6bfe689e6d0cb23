"""A few weighted flops that stand for all of them.

The flops are picked, with no randomness, to have the deck's mix of textures, ranks and suits. Ranges that name no suits
and rule out no flop therefore get the same ones, and their reports can be compared. The weights then allow for the
cards in the ranges, and are raked until each texture has its true share.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import write_cards
from sidepot.cards.holdings import Weights
from sidepot.errors import InvalidError, quoted
from sidepot.solver.study.flops import ALL_FLOPS, DistinctFlops, distinct_flops
from sidepot.solver.study.textures import KINDS, texture_of

# How much a sample's mix of each matters, beside its mix of single textures.
_RANKS, _DETAILS = 0.5, 0.25
_MOST_IMPROVED = 200  # flops: a larger sample is well mixed as it is first picked
_SWAP_ROUNDS = 2
_RAKING_ROUNDS = 2000


class WeightedFlop(NamedTuple):
    flop: str
    weight: float


def sample_flops(oop: Weights, ip: Weights, size: int) -> list[WeightedFlop]:
    """The weights add up to 1. A size of all the distinct flops or more gives each of them, with its own chance."""
    if type(size) is not int or not 1 <= size <= ALL_FLOPS:
        raise InvalidError(f"a report has from 1 to {ALL_FLOPS:,} flops, not {quoted(size)}")
    flops = distinct_flops(oop, ip)
    if size >= len(flops.cards):
        picked, weights = list(range(len(flops.cards))), flops.chances
    else:
        kinds = _kinds(flops)
        shares = flops.counts / flops.counts.sum()
        picked = _balanced(_features(flops, kinds, shares), shares, size)
        weights = _raked(flops.chances[picked] / _inclusion(shares, size)[picked], kinds[picked], flops.chances, kinds)
    boards = [write_cards(flops.flop(index)) for index in picked]
    return list(map(WeightedFlop, boards, weights.tolist()))


def _kinds(flops: DistinctFlops) -> NDArray[np.intp]:
    """By flop and field of its texture: which of the field's kinds it is."""
    textures = [texture_of(flops.flop(index)) for index in range(len(flops.cards))]
    return np.array([[KINDS[field].index(kind) for field, kind in texture._asdict().items()] for texture in textures])


def _features(flops: DistinctFlops, kinds: NDArray[np.intp], shares: Weights) -> Weights:
    """By flop: how far it is from the mean, in all that a sample should have its share of."""
    singles = np.hstack([_one_hot(field) for field in kinds.T])
    twos = np.hstack([_one_hot(first * len(kinds) + second) for first, second in combinations(kinds.T, 2)])
    suits, ranks = np.divmod(flops.cards, 13)
    by_suit, by_rank = np.eye(4)[suits].sum(axis=1), np.eye(13)[ranks].sum(axis=1)
    named = np.mean([np.hstack([by_suit[:, order], by_suit[:, order] > 1]) for order in flops.orders], axis=0)
    details = [_one_hot(rank) for rank in ranks.T]  # the high, the middle and the low card
    for high, low in combinations(range(3), 2):
        suited = (suits[:, high] == suits[:, low]) & (by_rank.max(axis=1) == 1)
        details += [ranks[:, high] == ranks[:, low], suited]  # which two are the paired ones, or the suited ones
    parts = []
    for columns, importance in (
        (singles, 1),
        (by_rank, _RANKS),
        (np.column_stack([twos, named, *details]), _DETAILS),
    ):
        mean = np.average(columns, axis=0, weights=shares)
        parts.append(importance * (columns - mean) / np.sqrt(np.maximum(mean, 0.02)))  # so that rare ones count too
    return np.hstack(parts)


def _one_hot(labels: NDArray[np.intp]) -> NDArray[np.bool_]:
    return np.asarray(labels[:, None] == np.unique(labels))


def _inclusion(shares: Weights, size: int) -> Weights:
    """The chance of each flop to be in a random sample of this size: in proportion to its share, but at most 1."""
    chances = shares * size
    while (chances > 1).any():
        sure = chances >= 1
        chances = np.where(sure, 1, shares * (size - sure.sum()) / shares[~sure].sum())
    return chances


def _balanced(features: Weights, shares: Weights, size: int) -> list[int]:
    """Each pick best cancels the errors of the others, so the first few of a sample are a fair sample too."""
    inclusion = _inclusion(shares, size)
    errors = features * (size * shares / inclusion)[:, None]
    own_squares = (errors**2).sum(axis=1)
    free, total = np.ones(len(shares), bool), np.zeros(features.shape[1])

    def pick(among: NDArray[np.bool_]) -> int:
        overlap = np.einsum("ij,j", errors, total)  # `@` would take other cores
        squares = np.where(among, 2 * overlap + own_squares, np.inf)
        best = int(np.argmax(squares <= squares.min() + 1e-7))  # rounding must not break a tie
        free[best] = False
        np.add(total, errors[best], out=total)
        return best

    sure = inclusion == 1
    picked = [pick(free & sure) for _ in range(sure.sum())]
    picked += [pick(free) for _ in range(size - len(picked))]
    for place in list(range(sure.sum(), size)) * (_SWAP_ROUNDS if size <= _MOST_IMPROVED else 0):
        free[picked[place]] = True
        np.subtract(total, errors[picked[place]], out=total)
        picked[place] = pick(free)
    return picked


def _raked(weights: Weights, kinds: NDArray[np.intp], chances: Weights, all_kinds: NDArray[np.intp]) -> Weights:
    """Iterative proportional fitting. A sample that is too small to fit every share keeps the weights that it has."""
    fields = [(own, np.bincount(every, chances)) for own, every in zip(kinds.T, all_kinds.T, strict=True)]
    raked = weights.copy()
    for _ in range(_RAKING_ROUNDS):
        for own, true in fields:
            raked *= true[own] / np.bincount(own, raked)[own]
        if all(np.abs(np.bincount(own, raked, len(true)) - true).max() < 1e-12 for own, true in fields):
            return raked
    return np.asarray(weights / weights.sum())
