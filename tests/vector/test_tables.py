import copy
import pickle
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.stats import chisquare

from sidepot import IllegalError, SidepotError
from sidepot.vector import Tables, stepping


def played(tables, steps=12, seed=None):
    return [tables.reset(seed), *(tables.step(tables.random_actions()) for _ in range(steps))]


def alike(steps, others):
    return all(
        np.array_equal(a, b)
        for step, other in zip(steps, others, strict=True)
        for a, b in zip(step, other, strict=True)
    )


def test_a_pot_raise_that_takes_the_blinds_wins_one_big_blind_and_the_table_is_dealt_again():
    tables = Tables(2, seed=1)
    first = tables.reset()
    tables.step([tables.action_names.index("raise 1 pot"), 1])
    step = tables.step([0, 1])

    assert (first.seat.tolist(), first.done.tolist(), first.observation.shape) == ([1, 1], [False, False], (2, 312))
    assert (step.done.tolist(), step.seat.tolist()) == ([True, False], [1, 0])
    assert step.rewards.tolist() == [[-1, 1], [0, 0]]
    assert [array.dtype for array in step] == [np.float32, bool, np.int64, bool, np.float32]


@pytest.mark.parametrize("game", ["nlhe", "plo"])
def test_a_seed_gives_the_same_games_on_any_number_of_threads(game):
    one, *others = (played(Tables(101, game, 4, stack=(2, 50), seed=7, threads=threads)) for threads in (1, 2, 7, 200))

    assert all(alike(one, other) for other in others)
    assert not alike(one, played(Tables(101, game, 4, stack=(2, 50), seed=8)))


def test_a_seed_in_reset_starts_the_games_again_and_without_one_they_go_on():
    tables = Tables(20, seed=3)
    first = played(tables)

    assert not alike(first, played(tables))
    assert alike(first, played(tables, seed=3))
    assert not alike(played(Tables(20)), played(Tables(20)))


@pytest.mark.parametrize("action", [0, -1, 6, 2**40])
def test_an_illegal_action_names_its_table_and_changes_nothing(action):
    tables, twin = Tables(5, seed=1, threads=2), Tables(5, seed=1)
    for each in (tables, twin):
        each.reset()
        each.step([1] * 5).mask[:] = True  # the caller's arrays are the caller's own

    with pytest.raises(
        IllegalError, match=rf'table 3: the action mask doesn.t allow "{action}": choose from 1 \(call\)'
    ):
        tables.step([1, 2, 5, action, 1])
    assert alike([tables.step([2] * 5)], [twin.step([2] * 5)])


@pytest.mark.parametrize("game", ["nlhe", "plo"])
def test_no_observation_depends_on_a_hidden_card(game):
    tables = Tables(200, game, 3, seed=1)
    tables.reset()
    for _ in range(15):
        actions, twin = tables.random_actions(), copy.deepcopy(tables)
        step = tables.step(actions)
        hidden = np.arange(3) != step.seat[:, None], np.arange(5) >= tables._tables["board_size"][:, None]
        for cards, unseen in zip((twin._players["hole"], twin._tables["board"]), hidden, strict=True):
            cards[unseen] = (cards[unseen] + 1) % 52
        other, going = twin.step(actions), ~step.done

        assert np.array_equal(step.observation[going], other.observation[going])
        assert np.array_equal(step.mask[going], other.mask[going])


def test_every_card_is_as_likely_in_every_place_and_from_hand_to_hand():
    tables = Tables(30_000, "plo", 9, seed=1, observe=False)

    def deal():
        tables.reset()
        return np.hstack([tables._players["hole"].reshape(len(tables), -1), tables._tables["board"]]).astype(int)

    first, second = deal(), deal()

    assert (np.diff(np.sort(first)) > 0).all()
    assert min(chisquare(np.bincount(place, minlength=52)).pvalue for place in first.T) > 0.001 / first.shape[1]
    assert chisquare(np.bincount(52 * first[:, 0] + second[:, 0], minlength=52 * 52)).pvalue > 0.001
    assert chisquare(np.bincount(52 * first[1:, 0] + first[:-1, 0], minlength=52 * 52)).pvalue > 0.001


def test_random_actions_are_even_among_the_legal_ones():
    tables = Tables(5000, seed=1, observe=False)
    step = tables.reset()
    counts = np.bincount(tables.random_actions(), minlength=6)

    assert step.observation.shape == (5000, 0)
    assert (counts > 0).tolist() == step.mask[0].tolist()
    assert chisquare(counts[step.mask[0]]).pvalue > 0.001


def test_each_seat_may_have_a_stack_or_a_span_of_its_own():
    tables = Tables(50, seats=3, stacks=[40, (10, 11), 100], seed=1)
    tables.reset()

    first, second, third = zip(*(tables.dealt(table).view(0).starting_stacks for table in range(50)), strict=True)

    assert (set(first), set(third)) == ({4000}, {10_000})
    assert 1000 <= min(second) < 1020 < 1080 < max(second) <= 1100


def test_a_step_that_is_interrupted_halfway_asks_for_a_reset(monkeypatch):
    tables = Tables(4, seed=1)
    tables.reset()
    with monkeypatch.context() as patch:
        patch.setattr(stepping, "deal_again", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            tables.step([0] * 4)

    with pytest.raises(IllegalError, match="interrupted: call reset"):
        tables.step([0] * 4)
    assert alike(played(tables, seed=2), played(Tables(4, seed=2)))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda tables: pickle.loads(pickle.dumps(tables))])
def test_pickled_or_copied_tables_play_on_alike(duplicate):
    tables = Tables(30, "lhe", 3, threads=2)
    played(tables)
    twin = duplicate(tables)

    assert alike(played(tables), played(twin))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "the number of tables must be a whole number from 1 to 1,048,576"),
        ({"game": "draw"}, "for draw, use sidepot.pettingzoo.env"),
        ({"game": 2}, "there is no game"),
        ({"game": "plo", "seats": 10}, "seats 2 to 9 players"),
        ({"seats": "2"}, "seats must be a whole number"),
        ({"stack": 0.5}, "a stack, in big blinds, must be a whole number from 1 to 100,000"),
        ({"stack": (100, 20)}, "one size, or the least and the most"),
        ({"stacks": [100]}, "an entry for each of the 2 seats"),
        ({"raises": 0.5}, "raises are a list of shares"),
        ({"raises": [float("nan")]}, "raises are a list of shares"),
        ({"raises": range(1, 61)}, "63 actions at most"),
        ({"observe": "no"}, "observe must be True or False"),
        ({"threads": 0}, "threads must be"),
        ({"seed": 1.5}, "the seed must be a whole number"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(SidepotError, match=message):
        Tables(**{"count": 2} | arguments)


def test_a_step_needs_a_deal_and_a_whole_number_for_each_table():
    tables = Tables(2)
    with pytest.raises(IllegalError, match=r"call reset\(\) first"):
        tables.step([1, 1])
    tables.reset()
    for actions, message in [(1, "shape"), ([1], "shape"), ([[1], 1], "flat list"), ([1.0, 1.0], "whole number")]:
        with pytest.raises(SidepotError, match=message):
            tables.step(actions)
