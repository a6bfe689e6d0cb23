"""One board's holdings, merged wherever they share their buckets from a street to the river."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import MASKS, Masks
from sidepot.kernels.jit import kernel
from sidepot.solver.blueprint.buckets import WIDTHS, Sorter, buckets_on, texture
from sidepot.solver.core.leaves import Floats

RIVER = len(WIDTHS) - 1
POSSIBLE = 1081  # holdings on a full board
WIDEST = max(WIDTHS)


class Paths(NamedTuple):
    """All by street. The river's paths are its buckets in use, from the weakest up."""

    counts: NDArray[np.int64]
    textures: NDArray[np.int64]
    buckets: NDArray[np.uint16]  # by path
    onward: NDArray[np.uint16]  # by path: the one that it joins on the next street
    weights: Floats  # by path: its share of all holdings
    sizes: Floats  # by bucket: the same


@kernel
def paths_on(sorter: Sorter, cards: Masks, betting: NDArray[np.bool_]) -> Paths:
    """`cards` are five masks, as dealt. A street with no `betting` needs no buckets."""
    shape, by_street = (RIVER + 1, POSSIBLE), (RIVER + 1,)
    counts, textures = np.zeros(by_street, np.int64), np.zeros(by_street, np.int64)
    buckets, onward = np.zeros(shape, np.uint16), np.zeros(shape, np.uint16)
    weights, sizes = np.zeros(shape, np.float32), np.zeros((RIVER + 1, WIDEST), np.float32)
    holdings = np.flatnonzero(MASKS & cards.sum() == 0)
    joined, older = np.zeros(POSSIBLE, np.int64), np.empty(POSSIBLE, np.int64)
    for street in range(RIVER, -1, -1):
        board = cards[: street + 2].sum()
        textures[street] = texture(board, street)
        own = buckets_on(sorter, board, street) if betting[street] or street == RIVER else np.zeros(1326, np.uint8)
        newest = np.full(POSSIBLE, -1)  # by onward path: the last path made that joins it. `older` links the rest
        if street == RIVER:
            used = np.zeros(WIDEST, np.bool_)
            used[own[holdings]] = True
            for path, bucket in enumerate(np.flatnonzero(used)):
                buckets[street, path], newest[bucket], older[path], counts[street] = bucket, path, -1, path + 1
        for nth in range(POSSIBLE):
            bucket = own[holdings[nth]]
            path = newest[bucket if street == RIVER else joined[nth]]
            while path >= 0 and buckets[street, path] != bucket:
                path = older[path]
            if path < 0:
                path, counts[street] = counts[street], counts[street] + 1
                buckets[street, path], onward[street, path] = bucket, joined[nth]
                older[path], newest[joined[nth]] = newest[joined[nth]], path
            joined[nth] = path
            weights[street, path] += 1 / POSSIBLE
            sizes[street, bucket] += 1 / POSSIBLE
    return Paths(counts, textures, buckets, onward, weights, sizes)
