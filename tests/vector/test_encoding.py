from random import Random

import pytest

from sidepot.hands.dealing import deal
from sidepot.rules import GAMES, Action
from sidepot.vector.encoding import Encoding
from tests import kit
from tests.vector import reference

SHARES = (0.35, 1.0, 0.5, 0.51, 3)


@pytest.mark.parametrize("game", GAMES)
def test_every_seats_observation_and_actions_are_as_the_manual_says(game):
    random = Random(game)
    for seed in range(12):
        seats = random.randint(2, 5)
        stacks = [random.choice([7, 25, 90, 2000]) for _ in range(seats)]
        world = deal(game, stacks, blinds=(5, 10), antes=seed % 2, faces=seed % 3 == 0, seed=seed)
        encoding = Encoding(world.hand.state.setup.rules, seats, SHARES)
        while True:
            for view in map(world.view, range(seats)):
                row, offered = encoding.read(view)

                assert row.tolist() == reference.observation(view).tolist()
                assert 0 <= row.min() <= row.max() <= 1
                if view.kind == "bet":
                    assert offered == (reference.bets(view, SHARES) if view.seat == world.actor else {})
            if world.over:
                break
            world = world.play(kit.random_action(world.view(world.actor), random))


def test_a_smaller_table_looks_like_a_full_one_at_which_the_first_to_act_have_folded():
    full = deal(stacks=[200] * 6, holes=[None] * 5 + ["AhKh"]).play(Action.fold()).play(Action.fold())
    small = deal(stacks=[200] * 4, holes=[None] * 3 + ["AhKh"])
    encoding = Encoding(full.hand.state.setup.rules, 6, SHARES)

    (row, offered), (same_row, same_offered) = (
        encoding.read(world.play(Action.raise_to(6)).view(seat)) for world, seat in [(full, 5), (small, 3)]
    )

    assert (row.tolist(), offered) == (same_row.tolist(), same_offered)
