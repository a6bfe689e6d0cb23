"""k-means with no chance in it, so that the same points always give the same clusters."""

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.jit import inline, kernel
from sidepot.solver.core.leaves import Floats

_ROUNDS = 4


@kernel
def k_means(features: Floats, weights: Floats, count: int) -> NDArray[np.uint8]:
    """Each point's cluster. `features` is by feature and point. A cluster may stay empty."""
    size, points = features.shape
    centres, held = np.zeros((count, size), np.float32), np.zeros(count, np.float32)
    nearest, distances = np.zeros(points, np.int32), np.full(points, 1e9, np.float32)
    scratch = np.empty(points, np.float32)
    # Each cluster starts at the point that is worst served by those before it.
    for cluster in range(count):
        worst = 0
        for point in range(points):
            if weights[point] * distances[point] > weights[worst] * distances[worst]:
                worst = point
        for feature in range(size):
            centres[cluster, feature] = features[feature, worst]
        _claim(features, centres, cluster, nearest, distances, scratch)
    for _ in range(_ROUNDS):
        centres[:], held[:], distances[:] = 0, 0, 1e9
        for point in range(points):
            held[nearest[point]] += weights[point]
            for feature in range(size):
                centres[nearest[point], feature] += weights[point] * features[feature, point]
        for cluster in range(count):
            if held[cluster]:
                for feature in range(size):
                    centres[cluster, feature] /= held[cluster]
                _claim(features, centres, cluster, nearest, distances, scratch)
    return nearest.astype(np.uint8)


@inline
def _claim(
    features: Floats, centres: Floats, cluster: int, nearest: NDArray[np.int32], distances: Floats, squares: Floats
) -> None:
    """Gives the cluster every point that is nearer to its centre than to any so far."""
    for point in range(len(squares)):
        squares[point] = 0
    for feature in range(len(features)):
        centre = centres[cluster, feature]
        for point in range(len(squares)):
            gap = features[feature, point] - centre
            squares[point] += gap * gap
    for point in range(len(squares)):
        nearest[point] = cluster if squares[point] < distances[point] else nearest[point]
        distances[point] = min(squares[point], distances[point])
