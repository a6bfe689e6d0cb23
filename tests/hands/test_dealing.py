import pickle
from collections import Counter

import numpy as np
import pytest
from pokerkit import HandHistory
from scipy.stats import chisquare

import sidepot
from sidepot import Action, SidepotError, World, deal
from sidepot.rules import GAMES


def called_down(world):
    while not world.over:
        world = world.play(Action.call() if world.view(world.actor).kind == "bet" else Action.discard())
    return world


def names(cards):
    return "".join(map(str, cards))


def test_given_cards_are_dealt_where_they_are_given_and_the_board_waits_for_its_streets():
    world = deal("nlhe", stacks=[200, 200, 150], blinds=(1, 2), holes=["AhKh", None, "??2c"], board="Td9d6h", seed=1)
    view, end = world.view(2), called_down(world)

    assert isinstance(world, World)
    assert (world.actor, view.stacks, view.to_call, view.board) == (2, (199, 198, 150), 2, ())
    assert (names(end.view(0).hole), names(end.view(2).hole)[2:], names(end.view(0).board[:3])) == (
        "AhKh",
        "2c",
        "Td9d6h",
    )


def test_heads_up_the_button_is_the_last_seat_and_posts_the_small_blind():
    world = deal(blinds=(5, 10))

    assert (world.actor, world.view(1).bets, world.view(1).starting_stacks) == (1, (10, 5), (1000, 1000))


def test_side_pots_are_paid_by_the_given_cards():
    world = deal(stacks=[50, 120, 200], holes=["AhAd", "KhKd", "QhQd"], board="2c 7s 9d Jc 3h")

    assert called_down(world.play(Action.raise_to(200))).winnings == (100, 20, -120)


@pytest.mark.parametrize(
    "table",
    [
        {"stacks": [90, 70], "blinds": (2, 5), "antes": [5, 0]},
        {"stacks": [90, 70, 60, 50], "blinds": (1, 2, 4), "antes": 1},
        {"game": "plo", "stacks": [90, 70, 60], "antes": [0, 2, 0]},
        {"game": "lhe", "stacks": [90, 70, 60], "blinds": (5, 10)},
    ],
)
def test_pokerkit_plays_a_dealt_hand_to_the_same_stacks(table, tmp_path):
    world = deal(**table, seed=3)
    world = called_down(world.play(world.view(world.actor).raise_by_pot(1)))
    sidepot.write_hands(tmp_path / "hand.phh", world)

    *_, end = HandHistory.loads((tmp_path / "hand.phh").read_text())

    assert tuple(end.stacks) == world.view(0).stacks


@pytest.mark.parametrize("game", GAMES)
def test_a_world_compares_hashes_and_pickles_by_its_contents(game):
    world, same, other = (deal(game, stacks=np.array([50, 60]), seed=seed) for seed in (1, 1, 2))
    copy = pickle.loads(pickle.dumps(world))

    assert world == same == copy != other
    assert len({world, same, copy, other}) == 2
    assert len({each.view(0) for each in (world, copy, other)} | {pickle.loads(pickle.dumps(world.view(0)))}) == 2
    assert called_down(copy) == called_down(world)


@pytest.mark.parametrize(("game", "holes"), [("nlhe", ["AhKh", "QsQd"]), ("plo", ["AhKhQhJh", "AsKsQsJs", "AdKdQdJd"])])
def test_worlds_with_the_same_holes_and_board_are_equal(game, holes):
    world, same, other = (deal(game, holes=holes, board=f"2c3c4c5c{river}") for river in ("6c", "6c", "7c"))

    assert world == same != other
    assert hash(world) == hash(same)


def test_lists_may_be_generators():
    lists = {"stacks": [50, 60, 70], "holes": ["AhKh", None, None], "players": ["Ann", "Bo", "Cy"], "antes": [0, 2, 0]}

    assert deal(**{name: iter(entries) for name, entries in lists.items()}, seed=1) == deal(**lists, seed=1)


def test_cards_that_are_not_given_are_equally_likely():
    counts = Counter(deal(holes=["AhKh", None], board="2c", seed=seed).view(1).hole[0] for seed in range(1000))

    assert len(counts) == 49
    assert chisquare(list(counts.values())).pvalue > 0.001
    assert deal() != deal()


def test_a_world_prints_its_seats_and_a_view_only_its_own_cards():
    world = deal(holes=["AhKh", "7c2d"], players=["Ann", "Bo"]).play(Action.raise_to(6))

    assert repr(world) == "<World: nlhe, preflop, pot 8, Ann to act>"
    assert str(world).splitlines()[1:] == ["  Ann  AhKh  198  bet 2", "  Bo   7c2d  194  bet 6", "preflop: Bo cbr 6"]
    assert repr(world.view(0)) == "<View of seat 0, AhKh: nlhe, preflop, pot 8, Ann to act>"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "stud"}, "there is no game"),
        ({"game": [200, 200]}, "there is no game"),
        ({"stacks": 200}, "stacks must be a list"),
        ({"stacks": [200]}, "seats 2 to 10 players, not 1"),
        ({"stacks": [200, 0]}, "p2 has no chips"),
        ({"stacks": [200, 1.5]}, "each of the stacks must be a whole number"),
        ({"stacks": [200, float("inf")]}, "each of the stacks must be a whole number"),
        ({"blinds": (0.5, 1)}, "each of the blinds must be a whole number"),
        ({"blinds": 2}, "blinds must be a list"),
        ({"blinds": (2, 1)}, "the small blind comes first"),
        ({"blinds": (1, 2, 4)}, "for 2 seats"),
        ({"antes": [1]}, "antes must have an entry for each of the 2 seats"),
        ({"holes": "AhKh"}, "holes must be a list"),
        ({"stacks": [9] * 3, "holes": ["AhKh", None]}, "holes must have an entry for each of the 3 seats"),
        ({"holes": ["AhKhQh", None]}, "in nlhe, p1's hand has 2 cards, not 3"),
        ({"holes": [None, "AK"]}, 'p2\'s hand: "AK" is not a card'),
        ({"holes": ["AhKh", None], "board": "Ah2c3c"}, "Ah is used twice"),
        ({"game": "draw", "board": "Ah"}, "in draw, the board has no cards"),
        ({"players": ["Ann", "Ann"]}, "each different"),
        ({"faces": "no"}, "faces must be True or False"),
        ({"seed": [1]}, "the seed must be a whole number"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(SidepotError, match=message):
        deal(**arguments)


def test_a_world_names_a_wrong_action_or_seat():
    world = deal()
    for mistake, message in [
        (lambda: world.play("call"), "expected an Action"),
        (lambda: world.play(Action.raise_to(3)), "the smallest raise is to 4"),
        (lambda: world.view(None), "a seat is a number from 0 to 1"),
        (lambda: world.view(2), "there is no seat 2"),
    ]:
        with pytest.raises(SidepotError, match=message):
            mistake()
