"""The file of the flop's and the turn's buckets, and the k-means that `scripts/cluster-hands` finds them by."""

import zlib
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np

from sidepot.cards.equity.symmetry import list_runouts
from sidepot.cards.holdings import MASKS, Masks, Weights
from sidepot.solver.blueprint.buckets import BUCKETS, TEXTURES, Sorter, nearest, profiles, texture
from sidepot.solver.core.leaves import Floats

TABLE = Path(__file__).with_name("clusters.npz")
FORMAT = 1
_POINTS, _TURNS, _ROUNDS = 60_000, 400, 30  # for each texture


@cache
def sorter(remembering: bool = False) -> Sorter:
    """One that is `remembering` keeps each turn's buckets, in 22 MB."""
    with np.load(TABLE) as table:
        flops, by_flop, centres = table["flops"], table["by_flop"], table["centres"]
    turns = boards_of(4)[0] if remembering else flops[:0].copy()
    return Sorter(flops, by_flop, centres, turns, np.zeros((len(turns), len(MASKS)), np.uint8), turns < 0)


@cache
def fingerprint() -> int:
    """A blueprint is of use only with the buckets that it was trained on."""
    return zlib.crc32(sorter().by_flop.tobytes() + sorter().centres.tobytes())


def boards_of(cards: int) -> tuple[Masks, Weights]:
    """One of each kind, in order, with how many it stands for."""
    boards, counts = list_runouts(0, cards, np.array(list(permutations(range(4)))))
    order = boards.argsort()
    return boards[order], counts[order]


def cluster_hands(seed: int = 0) -> None:
    random, (flops, flop_counts), (turns, turn_counts) = np.random.default_rng(seed), boards_of(3), boards_of(4)
    by_flop, centres = np.zeros((len(flops), len(MASKS)), np.uint8), []
    for kind in range(TEXTURES[1]):
        own = np.flatnonzero([texture(flop, 1) == kind for flop in flops.tolist()])
        points = np.array([profiles(flop, 3) for flop in flops[own].tolist()])
        found = _centres(points, flops[own], flop_counts[own], random)
        by_flop[own] = [nearest(rows, found) for rows in points]
    for kind in range(TEXTURES[2]):
        own = random.permutation(np.flatnonzero([texture(turn, 2) == kind for turn in turns.tolist()]))[:_TURNS]
        points = np.array([profiles(turn, 4) for turn in turns[own].tolist()])
        centres.append(_centres(points, turns[own], turn_counts[own], random))
    np.savez_compressed(TABLE, format=FORMAT, flops=flops, by_flop=by_flop, centres=np.array(centres))


def _centres(by_board: Floats, boards: Masks, counts: Weights, random: np.random.Generator) -> Floats:
    """By feature and bucket, the weakest bucket first. It starts as k-means++ does."""
    chances = (counts[:, None] * (boards[:, None] & MASKS == 0)).ravel()
    points = by_board.reshape(len(chances), -1)[random.choice(len(chances), _POINTS, p=chances / chances.sum())]
    centres, gaps = np.zeros((BUCKETS, points.shape[1]), np.float32), np.full(len(points), 1e9)
    for bucket in range(BUCKETS):
        centres[bucket] = points[random.choice(len(points), p=gaps / gaps.sum())]
        gaps = np.minimum(gaps, ((points - centres[bucket]) ** 2).sum(axis=1))
    for _ in range(_ROUNDS):
        found = nearest(points, centres.T.copy())
        sizes = np.bincount(found, minlength=BUCKETS)
        sums = np.column_stack([np.bincount(found, feature, BUCKETS) for feature in points.T])
        centres[sizes > 0] = sums[sizes > 0] / sizes[sizes > 0, None]
    return np.ascontiguousarray(centres[centres.sum(axis=1).argsort()].T)
