import numpy as np
import pytest

from sidepot.kernels.floats import filled, larger, load, smaller, store, total
from sidepot.kernels.jit import kernel


@kernel
def _blend(rows, out):
    sums = filled(1, 8)
    for row in range(len(rows)):
        own = load(rows, 8 * row, 8)
        sums += larger(own, 0) * 2 - smaller(0.5, own) / (1 + own * own)
    store(out, 1, sums)
    return total(sums)


def test_vectors_of_floats_work_as_numpy_does():
    rows, out = np.random.default_rng(0).normal(size=(5, 8)).astype(np.float32), np.zeros(10, np.float32)
    expected = 1 + (np.maximum(rows, 0) * 2 - np.minimum(rows, 0.5) / (1 + rows**2)).sum(axis=0)

    assert _blend(rows, out) == pytest.approx(expected.sum(), rel=1e-5)
    assert out == pytest.approx([0, *expected, 0], rel=1e-5)
