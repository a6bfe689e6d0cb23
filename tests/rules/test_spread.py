"""Spread limit: equal blinds, and bets of 1, 2, 5 or 10 of them."""

import math

import pytest

from sidepot.errors import IllegalError, SidepotError
from sidepot.history.phh.codec import read_hand, write_hand
from sidepot.play.scene import choices
from sidepot.rules import GAMES, Action, Stakes, Table
from tests.kit import deal


def spread(**table):
    return deal("spread", blinds=(10, 10), **table)


@pytest.mark.parametrize(("seats", "blinds", "first"), [(2, (100, 100), 1), (4, (100, 100, 0, 0), 2)])
def test_both_blinds_are_a_big_blind(seats, blinds, first):
    setup = Table.open(GAMES["spread"], Stakes(), tuple("abcd"[:seats]), (1000,) * seats).setup()

    assert (setup.blinds, setup.first_to_act) == (blinds, first)


def test_the_same_four_sizes_follow_any_raise_and_hold_on_every_street():
    assert spread().view.raise_sizes == (20, 30, 60, 110)
    assert spread().play("raise 110").view.raise_sizes == (120, 130, 160, 210)
    assert spread().play("call" + ", check" * 8).view.raise_sizes == (10, 20, 50, 100)


@pytest.mark.parametrize("total", [19, 21, 40, 109, 111, 1000])
def test_any_other_size_is_refused(total):
    with pytest.raises(IllegalError, match="a raise is to 20, 30, 60 or 110"):
        spread().play(f"raise {total}")


def test_there_are_three_raises_a_round():
    view = spread().play("raise 110, raise 120, raise 130").view

    assert (view.raise_sizes, view.raise_near(500)) == (None, Action.call())


@pytest.mark.parametrize(("stack", "sizes"), [(15, (15,)), (30, (20, 30)), (45, (20, 30, 45))])
def test_a_short_stack_goes_all_in_for_the_sizes_that_it_cannot_reach(stack, sizes):
    assert spread(stacks=(1000, 1000, stack)).view.raise_sizes == sizes


@pytest.mark.parametrize(("stack", "reopens"), [(119, False), (120, True)])
def test_an_all_in_reopens_the_betting_from_one_big_blind(stack, reopens):
    hand = spread(stacks=(stack, 1000, 1000)).play(f"raise 110, raise {stack}, call")

    assert hand.view.legal.can_raise == reopens


def test_a_wanted_size_moves_to_the_nearest_legal_one():
    assert [spread().view.raise_near(total).to for total in (0, 26, 44, 46, 86, math.inf)] == [20, 30, 30, 60, 110, 110]


def test_the_table_offers_a_button_for_each_size():
    presets = choices(spread(stacks=(1000, 1000, 75)).view).presets

    assert [(each.label, each.to) for each in presets] == [("+1 BB", 20), ("+2 BB", 30), ("+5 BB", 60), ("All-in", 75)]


def test_a_history_with_another_size_does_not_replay():
    text = write_hand(spread().play("raise 60").hand)

    assert read_hand(text).replay().state.round.price == 60
    with pytest.raises(SidepotError, match='"p3 cbr 50": a raise is to 20, 30, 60 or 110'):
        read_hand(text.replace("cbr 60", "cbr 50")).replay()
