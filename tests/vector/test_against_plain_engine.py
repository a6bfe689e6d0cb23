"""The same seeded actions go through `Tables` and through the plain engine, which is the reference."""

from collections import Counter

import numpy as np
import pytest

from sidepot.rules import GAMES, Stakes
from sidepot.vector import Tables
from sidepot.vector.encoding import Encoding

SHARES = (0.35, 1.0, 0.5)
STACKS = [(1, 4), (1, 12), (1, 150), 100]  # drawn to the chip, so the short ones make all-ins of under a full raise
KINDS = ["nlhe", "lhe", "plhe", "plo"]


def compare(game, seats, stack, hands, seed, met):
    """Plays at least this many hands, and counts the rare things that it meets."""
    count, random = min(hands // 2, 256), np.random.default_rng([seed, seats])
    tables = Tables(count, game, seats, stack=stack, raises=SHARES, seed=int(random.integers(2**32)))
    encoding, step = Encoding(Stakes().rules(GAMES[game]), seats, SHARES), tables.reset()
    worlds, goal = [tables.dealt(table) for table in range(count)], met["hands"] + hands
    tastes = random.random(step.mask.shape) ** 2 + 0.02  # some tables fold, some call down and some raise
    while met["hands"] < goal:
        views = [world.view(world.actor) for world in worlds]
        rows, offers = zip(*map(encoding.read, views), strict=True)
        assert step.seat.tolist() == [view.seat for view in views]
        assert np.array_equal(step.mask, [encoding.mask(offered) for offered in offers])
        assert np.array_equal(step.observation, rows)
        met.update(view.legal.no_raise for view in views)

        actions = np.where(step.mask, np.log(tastes) + random.gumbel(size=tastes.shape), -np.inf).argmax(axis=1)
        step, rewards = tables.step(actions), np.zeros((count, seats), np.float32)
        worlds = [world.play(offered[action]) for world, offered, action in zip(worlds, offers, actions, strict=True)]
        assert step.done.tolist() == [world.over for world in worlds]
        for table in np.flatnonzero(step.done):
            awards = worlds[table].hand.state.awards
            met["hands"] += 1
            met["side pots"] += len(awards) > 2
            met["odd chips"] += any(len({chips for _, chips in award.shares}) > 1 for award in awards)
            rewards[table], worlds[table] = np.divide(worlds[table].winnings, 100), tables.dealt(table)
        assert np.array_equal(step.rewards, rewards)


def require_rare_things(game, met):
    rare = ["side pots", "odd chips", "a call takes every chip", "nobody else has chips to call a raise"]
    rare += ["an all-in of less than a full raise does not reopen the betting"]
    rare += ["the betting is capped at a bet and 3 raises"] * (game == "lhe")
    assert [thing for thing in rare if not met[thing]] == []


@pytest.mark.parametrize("game", KINDS)
def test_both_engines_give_every_mask_observation_and_reward_alike(game):
    met = Counter()
    for seats in (2, 3, 6, GAMES[game].max_seats):
        for seed, stack in enumerate(STACKS):
            compare(game, seats, stack, 20, seed, met)

    require_rare_things(game, met)


@pytest.mark.slow
@pytest.mark.marathon
@pytest.mark.parametrize("game", KINDS)
def test_both_engines_agree_over_a_million_hands_in_all(game):
    met, sizes = Counter(), range(2, GAMES[game].max_seats + 1)
    for seats in sizes:
        for seed, stack in enumerate(STACKS, 100):
            compare(game, seats, stack, 250_000 // (len(sizes) * len(STACKS)) + 1, seed, met)

    assert met["hands"] >= 250_000
    require_rare_things(game, met)
