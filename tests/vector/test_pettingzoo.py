import copy
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from sidepot import Action, SidepotError, deal
from sidepot.pettingzoo import env
from sidepot.rules import GAMES
from tests.vector import reference

TABLES = [(key, seats) for key, game in GAMES.items() for seats in (2, 3, game.max_seats)]


def allowed(table):
    return [table.action_names[number] for number in np.flatnonzero(table.last()[0]["action_mask"])]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo", 'ignore:the option "options"')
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
def test_an_observation_does_not_change_with_the_cards_of_others(game):
    def watch(card):
        table, seen = env(game, render_mode="ansi"), []
        own, rest = "2c 3c 4c 5c 6c"[: 3 * GAMES[game].hole_cards], "2d 3d 4d 5d"[: 3 * GAMES[game].hole_cards - 3]
        board = "7h 8h 9h Th Jh"[: 3 * GAMES[game].board_cards]
        position = deal(game, holes=[own, f"{card} {rest}"], board=board, faces=GAMES[game].faces, seed=1)
        table.reset(options={"position": position})
        seats = table.view("player_0").players
        while not any(table.terminations.values()):
            seen.append([*(table.observe(agent)["observation"].tolist() for agent in seats), table.render()])
            table.step(np.flatnonzero(table.last()[0]["action_mask"])[1])  # calls, or throws one card
        return list(zip(*seen, strict=True))

    (own, other, shown), (own_again, other_again, shown_again) = watch("As"), watch("Ks")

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


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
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


@pytest.mark.parametrize("game", ["nlhe", "lhe", "plhe", "plo"])
def test_every_agent_observes_what_its_view_holds_to_the_end_of_the_hand(game):
    """Until somebody asks for a view, the kernels play the hand. So a twin is asked."""
    table, twin, random = env(game, 3, stack=6), env(game, 3, stack=6), Random(1)
    for seed in range(15):
        table.reset(seed=seed)
        twin.reset(seed=seed)
        for agent in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            views = [twin.view(each) for each in twin.possible_agents]
            view = twin.view(agent)

            assert table.state().tolist() == np.concatenate([reference.observation(each) for each in views]).tolist()
            assert table.state_space.contains(table.state())
            assert reward == (view.stacks[view.seat] - 600) / 100 * over
            assert np.flatnonzero(seen["action_mask"]).tolist() == (
                [] if over else sorted(reference.bets(view, (0.5, 1)))
            )
            action = None if over else random.choice(np.flatnonzero(seen["action_mask"]))
            table.step(action)
            twin.step(action)
        assert table.view("player_1") == twin.view("player_1")


def test_an_episode_goes_on_from_a_position_and_the_next_is_dealt_as_usual():
    world = deal(stacks=[40, 300, 100], holes=["AhAd", "KhKd", None], board="2c 7s 9d Jc 3h").play(Action.fold())
    table = env(seats=3)
    table.reset(options={"position": world.play(Action.raise_to(40))})

    assert (table.agent_selection, allowed(table)) == ("player_1", ["fold", "call"])
    table.step(1)
    assert table.rewards == {"player_0": 20, "player_1": -20, "player_2": 0}
    table.reset()
    assert table.view("player_0").starting_stacks == (10_000,) * 3


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("AhKh", "a position is a World"),
        (deal("plo"), "the position has game='plo', and the environment has game='nlhe'"),
        (deal(stacks=[9] * 3), "the position has seats=3"),
        (deal().play(Action.fold()), "the position's hand is over"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(position, message):
    with pytest.raises(SidepotError, match=message):
        env().reset(options={"position": position})


def test_an_unknown_option_is_not_dropped_in_silence():
    with pytest.warns(UserWarning, match='the option "holes" is ignored'):
        env().reset(options={"holes": ["AhKh", None]})


def test_nothing_is_observed_before_the_first_deal():
    table = env()
    for ask in (table.last, lambda: table.agents, lambda: table.agent_selection):
        with pytest.raises(AttributeError, match="cannot be accessed before reset"):
            ask()
    with pytest.raises(SidepotError, match=r"call reset\(\) first"):
        table.view("player_0")


def test_an_action_seed_or_switch_of_the_wrong_type_is_named():
    table = env()
    table.reset(seed=1)
    before = table.state()
    for mistake, message in [
        (lambda: table.step(1.0), 'a whole number.* not the float "1.0"'),
        (lambda: table.step(np.array([1])), "a whole number.* not the ndarray"),
        (lambda: table.reset(seed=Random(1)), "the seed must be a whole number"),
        (lambda: env(faces="no"), "faces must be True or False"),
    ]:
        with pytest.raises(SidepotError, match=message):
            mistake()

    assert np.array_equal(table.state(), before)
