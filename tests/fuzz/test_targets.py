from contextlib import suppress
from random import Random

import pytest

from sidepot.errors import SidepotError
from sidepot.history.sites import SITES, first_site
from tests.fuzz.kit import all_targets
from tests.fuzz.mutation import mutated

TARGETS = all_targets()
NEED_KERNELS = ("saves", "locks", "solutions", "quick_solutions", "blueprints", "stacks_and_prizes")
PLAY_TOURNAMENTS = ("tournament_saves", "tournament_bodies")


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name in NEED_KERNELS + PLAY_TOURNAMENTS)) for name in TARGETS],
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


def test_every_site_is_fuzzed():
    histories = [TARGETS["pokerstars"], *(target for target in TARGETS.values() if target.read is TARGETS["ohh"].read)]

    assert {first_site(seed.decode()) for target in histories for seed in target.seeds()} == set(SITES)
