import copy
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from sidepot import Action, SidepotError
from sidepot.arena import pettingzoo_env
from sidepot.cards.card import DECK
from sidepot.pettingzoo import env
from sidepot.rules import GAMES

TABLES = [(key, seats) for key, game in GAMES.items() for seats in (2, 3, game.max_seats)]


def allowed(table):
    return [table.action_names[number] for number in np.flatnonzero(table.last()[0]["action_mask"])]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_pettingzoos_own_tests_pass(game, seats):
    api_test(env(game, seats))
    seed_test(lambda: env(game, seats))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_whatever_the_mask_allows_can_be_played_and_rewards_sum_to_zero(game, seats):
    table, random = env(game, seats, stack=7, faces=seats == 3), Random(1)
    for seed in range(5):
        table.reset(seed=seed)
        rewards = []
        for agent in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            assert table.observation_space(agent).contains(seen)
            rewards += [reward] * over
            table.step(None if over else random.choice(np.flatnonzero(seen["action_mask"])))
        assert (len(rewards), sum(rewards)) == (seats, pytest.approx(0))


def test_a_pot_raise_that_takes_the_blinds_wins_one_big_blind():
    table = env()
    table.reset(seed=1)
    button = table.agent_selection

    assert allowed(table) == ["fold", "call", "raise min", "raise 1 pot", "raise max"]  # half the pot is the minimum
    table.step(table.action_names.index("raise 1 pot"))
    assert table.view(button).bets == (100, 300)
    table.step(0)
    assert table.rewards[button] == 1


def test_an_action_outside_the_mask_is_refused_and_the_hand_goes_on():
    table = env("lhe")
    table.reset(seed=1)
    table.step(Action.call())

    for action in (0, 3, -1, None, 1.5):
        with pytest.raises(SidepotError, match=r"choose from 1 \(call\), 2 \(raise\)"):
            table.step(action)
    assert allowed(table) == ["call", "raise"]


@pytest.mark.parametrize("game", GAMES)
def test_an_observation_does_not_change_with_the_cards_of_others(game, monkeypatch):
    def watch(deck):
        monkeypatch.setattr(pettingzoo_env, "shuffled", lambda random: deck)
        table, seen = env(game, render_mode="ansi"), []
        table.reset(seed=1)
        seats = table.view("player_0").players
        while not any(table.terminations.values()):
            seen.append([*(table.observe(agent)["observation"].tolist() for agent in seats), table.render()])
            table.step(np.flatnonzero(table.last()[0]["action_mask"])[1])  # calls, or throws one card
        return list(zip(*seen, strict=True))

    (own, other, shown), (own_again, other_again, shown_again) = (
        watch(DECK),
        watch((DECK[0], DECK[51], *DECK[2:51], DECK[1])),
    )

    assert (own, shown) == (own_again, shown_again)
    assert other != other_again


def test_without_pettingzoo_the_import_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = sys.modules['gymnasium'] = None; import sidepot.pettingzoo"

    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert 'install sidepot with the "pettingzoo" extra' in failed.stderr


def play_out(table):
    seen = []
    for agent in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        seen.append((agent, observation["observation"].tolist(), reward))
        table.step(None if over else np.flatnonzero(observation["action_mask"])[-1])
    return seen


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize("seed", [None, 1])
def test_a_pickled_or_copied_environment_plays_on_alike(duplicate, seed):
    table = duplicate(env("draw", 3))
    table.reset(seed=seed)
    twin = duplicate(table)

    assert twin.view("player_0").state == table.view("player_0").state
    assert play_out(twin) == play_out(table)
    table.reset()
    twin.reset()
    assert (play_out(twin) == play_out(table)) == (seed is not None)
