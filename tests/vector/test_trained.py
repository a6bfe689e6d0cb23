import pickle
from random import Random

import numpy as np
import pytest

import sidepot
from sidepot import Action, BotError, SidepotError, choose, deal
from sidepot.bots import odds_of
from sidepot.pettingzoo import env
from sidepot.rules import GAMES
from sidepot.vector import policy_bot
from tests import kit


def touchy(observations, masks):
    """Its odds change with every number that it observes, and it ignores the mask."""
    weights = np.random.default_rng(0).normal(size=(observations.shape[1], masks.shape[1]))
    return np.exp(observations @ weights / 3)


Touchy = policy_bot("Touchy", touchy)


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_plays_the_odds_that_its_policy_gives_in_the_environment(game):
    table, random = env(game, 3, raises=(0.3, 2)), Random(1)
    bot = policy_bot("Mine", touchy, game, 3, raises=(0.3, 2))()
    for seed in range(3):
        table.reset(seed=seed)
        while not any(table.terminations.values()):
            seen, view = table.last()[0], table.view(table.agent_selection)
            wanted = touchy(seen["observation"][None], seen["action_mask"][None])[0][seen["action_mask"] > 0]

            assert list(odds_of(bot, view).values()) == pytest.approx(wanted / wanted.sum())
            table.step(choose(bot, view, random))


def test_its_odds_for_many_holdings_are_those_that_it_has_with_each():
    holes = ["AhKh", "7c2d", "5s5d"]
    views = [deal(holes=[hole, None]).play(Action.raise_to(7)).view(0) for hole in holes]

    actions, odds = Touchy().policy(views[0].public, np.array([view.hole for view in views], np.uint8))

    for view, row in zip(views, odds, strict=True):
        assert dict(zip(actions, row, strict=True)) == pytest.approx(odds_of(Touchy(), view))


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_it_plays_at_smaller_tables_with_any_stacks_antes_and_faces(seats):
    bot, random = policy_bot("Mine", touchy, seats=6)(), Random(1)
    for seed in range(5):
        world = deal(stacks=[3, 500, 40, 10**12, 9, 77][:seats], antes=1, faces=True, seed=seed)
        while not world.over:
            world = world.play(choose(bot, world.view(world.actor), random))

        assert sum(world.winnings) == 0


def test_a_policy_may_give_action_numbers():
    shover = policy_bot("Shover", lambda observations, masks: np.full(len(masks), 5))

    assert odds_of(shover(), deal().view(1)) == {Action.raise_to(200): 1}


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([3], "chose none that its mask allows"),
        ([[0, 0, 0, 1, 0, 0]], "chose none that its mask allows"),
        ([[-1, 2, 0, 0, 0, 0]], "take their softmax"),
        ([[np.nan] * 6], "not finite"),
        ([[0.5, 0.5]], r"expected the shape \(1, 6\) or \(1,\)"),
        ((np.ones((1, 6)), np.zeros(1)), "leave out values and states"),
        (None, "expected the shape"),
    ],
)
def test_a_wrong_answer_is_the_bots_fault(answer, message):
    with pytest.raises(BotError, match=message):
        odds_of(policy_bot("Mine", lambda observations, masks: answer)(), deal().view(1))


def test_it_refuses_another_game_and_a_larger_table():
    with pytest.raises(SidepotError, match="touchy doesn't play plo"):
        sidepot.match([Touchy, Touchy], game="plo")
    with pytest.raises(SidepotError, match="touchy plays only heads-up"):
        sidepot.match([Touchy] * 3)
    with pytest.raises(BotError, match="these observations are for nlhe, and the hand is of plo"):
        choose(Touchy(), deal("plo").view(1), Random(1))
    with pytest.raises(SidepotError, match="the name comes first"):
        policy_bot(touchy, "nlhe")
    with pytest.raises(SidepotError, match="faces must be True or False"):
        policy_bot("Mine", touchy, faces="no")


def test_it_can_be_sent_to_a_worker_by_its_name():
    assert pickle.loads(pickle.dumps(Touchy)) is Touchy


@pytest.mark.slow
def test_the_exploiter_beats_a_policy_from_a_file_that_always_calls(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from sidepot.vector import policy_bot\n"
        'Caller = policy_bot("Caller", lambda observations, masks: [1] * len(masks))\n'
    )

    result = kit.sidepot_json("exploit", f"{tmp_path}/mine.py:Caller", "--hands=100", "--seed=1", "--workers=1")

    assert result["bb_per_100"] > result["ci95"]
