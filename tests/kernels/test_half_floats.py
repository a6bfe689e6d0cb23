import numpy as np
import pytest

from sidepot import Solution, solve
from sidepot.kernels.floats import load, store
from sidepot.kernels.half_floats import HALF, as_floats, as_stored
from sidepot.kernels.jit import kernel


@kernel
def copy(source, target):
    for at in range(0, len(source), 8):
        store(target, at, load(source, at, 8))


def test_a_number_keeps_ten_bits_in_kernels_and_outside_them():
    random = np.random.default_rng(0)
    numbers = (random.choice([-1, 1], 4000) * 2 ** random.uniform(-39, 23, 4000)).astype(np.float32)
    numbers[:3] = 0, 1e-20, 1e30
    halves, back = np.empty(4000, HALF), np.empty(4000, np.float32)

    copy(numbers, halves)
    copy(halves, back)

    assert back[:3] == pytest.approx([0, 0, 2**24], rel=0.001, abs=0)
    assert back[3:] == pytest.approx(numbers[3:], rel=2**-10, abs=0)
    assert halves.tolist() == as_stored(numbers, HALF).tolist()
    assert back.tolist() == as_floats(halves).tolist()


@pytest.mark.slow
@pytest.mark.parametrize("locks", [None, {"": {"check": "66"}}])
@pytest.mark.marathon
def test_a_solve_that_would_not_fit_takes_half_the_memory_for_the_same_answer(locks, tmp_path):
    spot = {"board": "Td9d6hQc", "oop": "66+, AJs+, KQ", "ip": "QQ-22, A2s+, KJ+", "pot": 200, "stack": 900}
    whole = solve(**spot, locks=locks, target=0.1, threads=1)

    half = solve(**spot, locks=locks, target=0.1, threads=1, memory=0.65 * whole.memory / 1e6)

    assert half.exploitability <= 0.1
    assert half.ev_oop == pytest.approx(whole.ev_oop, abs=0.2)
    half.save(tmp_path / "half")
    for memory in (None, 0.4 * whole.memory / 1e6):
        node = Solution.load(tmp_path / "half", memory).at("check, bet 100, call, 2s")
        assert node.strategy == pytest.approx(half.at(node.line).strategy, abs=0.003, nan_ok=True)
