from contextlib import suppress
from random import Random

import pytest

from sidepot.errors import SidepotError
from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS

NEED_KERNELS = ("saves", "locks", "solutions", "blueprints")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in NEED_KERNELS)) for name in TARGETS]
)
def test_a_parser_takes_its_seeds_and_refuses_damage_in_words(name):
    read, seeds, random = TARGETS[name].read, TARGETS[name].seeds(), Random(1)
    for seed in seeds:
        read(seed)
    accepted = 0
    for _ in range(60):
        with suppress(SidepotError):
            read(mutated(random.choice(seeds), seeds, random))
            accepted += 1

    assert accepted < 60
