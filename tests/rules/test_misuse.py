"""What a caller may get wrong, or do that a table never does."""

import copy
import math
import pickle

import numpy as np
import pytest

from sidepot import Action, IllegalError, InvalidError
from sidepot.cards.card import parse_cards
from sidepot.rules import GAMES, Act, Forfeit
from tests.kit import deal, draw, no_limit


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Action("raise", 250.5), "whole number of chips"),
        (lambda: Action("raise", "250"), "whole number of chips"),
        (lambda: Action.raise_to(math.inf), "whole number of chips"),
        (lambda: no_limit().hand.view_to_act().raise_near(math.nan), "not nan"),
        (lambda: Action("check"), "no action"),
        (lambda: Action("call", 250), "a call takes no `to`"),
        (lambda: Action("face", expression="wink"), "no face"),
        (lambda: Action("discard", cards=(99,)), "not a card"),
        (lambda: Action("discard", cards=parse_cards("As"), mask=1), "not both"),
        (lambda: Action.discard_mask(32), "from 0 to 31"),
        (lambda: Action.discard_mask(-1), "from 0 to 31"),
        (lambda: Action.discard_mask(1.5), "whole number"),
    ],
    ids=range(12),
)
def test_a_senseless_action_is_refused(make, reason):
    with pytest.raises(InvalidError, match=reason):
        make()


@pytest.mark.parametrize("total", [250.0, np.int64(250), np.float32(250)])
def test_a_whole_number_of_any_type_leaves_whole_stacks(total):
    stacks = no_limit().hand.apply(Act(2, Action("raise", total))).state.stacks

    assert repr(stacks) == "(995, 990, 750)"


@pytest.mark.parametrize("table", [{"stacks": (100.5, 99.5)}, {"ante": 0.5}, {"blinds": (1, 2.5)}, {"rake": 0.5}])
def test_no_hand_starts_with_part_of_a_chip(table):
    with pytest.raises(IllegalError, match="whole chips"):
        no_limit(**table)


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_is_not_there_shows_no_cards(seat):
    hand = no_limit().hand

    for look in (hand.view, hand.discards, hand.view(2).sample().view):
        with pytest.raises(IllegalError, match="seats 0 to 2"):
            look(seat)


def test_a_mask_throws_its_cards():
    hand = draw(holes=["2c9dAsKh5s", "3c3d3h4c4d"]).play("call, call").hand
    mask = Act(0, Action.discard_mask(0b10001))

    assert hand.apply(mask).discards(0) == parse_cards("As2c")
    assert hand.apply(mask).holes[0] == parse_cards("Kh9d5s")
    assert hand.state.apply(mask).drawn == (2, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_or_copied_hand_is_equal(game):
    hand = deal(game).hand

    assert pickle.loads(pickle.dumps(hand)) == copy.deepcopy(hand) == copy.copy(hand) == hand


def test_only_a_player_who_is_all_in_can_fold_out_of_turn():
    hand = no_limit(stacks=(100, 8, 100)).play("fold").hand

    assert hand.apply(Forfeit(1)).state.stacks == (105, 3, 100)  # nobody matched the last 3
    for seat in (0, 2, -1):
        with pytest.raises(IllegalError):
            hand.apply(Forfeit(seat))
