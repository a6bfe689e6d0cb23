"""A tip or an Exploit mark is something worth learning, and not whatever happens to beat a bot."""

import pytest

from sidepot import Action
from sidepot.coach.verdict.searching import Searched
from tests.coach.spots import scripted
from tests.kit import deal

BOARD = "Kd8s4cJh9d"


def read(hole, betting, sound, stacks, **habits):
    view = deal("nlhe", stacks=stacks, holes=[hole], board=BOARD).play(betting).view
    return Searched.of(view, [scripted(**habits)] * len(stacks), sound, 0.05).missed_read(sound, step=0.3)


def against_a_bluffer(stacks):
    """Everyone limps and checks to the river, where the last seat bets any two cards and would fold to a raise."""
    seats = len(stacks)
    betting = ["call"] * (seats - 1) + ["check"] * (3 * seats) + [f"bet {10 * seats}"]
    return read("3c2d", ", ".join(betting), Action.fold(), stacks, bets="random", calls="AA")


def test_a_bluff_raise_is_suggested_against_one_player_who_folds():
    assert against_a_bluffer((1000, 1000)).kind == "raise"


def test_no_tip_raises_two_players_with_nothing():
    assert against_a_bluffer((1000, 1000, 1000)) is None


def test_no_tip_stakes_the_stack_with_nothing():
    assert against_a_bluffer((80, 80)) is None


@pytest.mark.parametrize(("hole", "overbets"), [("QhTh", True), ("5h5d", False)])
def test_only_a_strong_hand_is_told_to_bet_more_than_the_pot(hole, overbets):
    bet = read(hole, "call" + ", check" * 5, Action.call(), (1000, 1000), calls="random")

    assert (bet is not None and bet.to > 22) == overbets


@pytest.mark.parametrize(("to", "works"), [(100, True), (300, False)])
def test_a_huge_raise_with_junk_is_no_exploit_where_a_usual_one_is(to, works):
    view = deal("nlhe", stacks=(1000,) * 3, holes=["Jh3d"]).play("raise 30").view
    searched = Searched.of(view, [scripted(plays="")] * 3, Action.raise_to(to), 0.05, also=Action.fold())

    assert bool(searched.exploit(Action.raise_to(to), Action.fold())) == works
