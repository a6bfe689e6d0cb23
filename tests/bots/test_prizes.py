"""Nash and Pro in a tournament."""

import pytest

from sidepot import BOTS, Action
from sidepot.bots import odds_of
from sidepot.rules.action import CALL, FOLD
from tests.kit import no_limit

PRIZES, SATELLITE = (50, 30, 20), (30, 30, 30)
LARGE = {"prizes": tuple(range(275, 200, -1)), "field": (150,) * 72}  # 76 are left, and 75 are paid
TO_THE_RIVER = "fold, raise 20, fold, call" + ", check" * 5

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", ["nash", "nash-fast", "pro"])]


def chance(name, action, hole, line, stacks=(200, 150, 10, 120), board="", **tournament):
    """For the big blind, or without a line for the small one."""
    holes = ["2c2h", "2c2h", "3c3h", "4c4h"]
    holes[bool(line)] = hole
    hand = no_limit(stacks=stacks, holes=holes, board=board, **tournament).play(line or "fold, fold")
    return odds_of(BOTS[name](), hand.view).get(action, 0)


def test_aces_are_folded_on_a_satellites_bubble_and_nowhere_else(name):
    assert chance(name, FOLD, "AsAd", "fold, fold, all-in", prizes=SATELLITE) == 1
    assert chance(name, CALL, "AsAd", "fold, fold, all-in", prizes=PRIZES) == 1


@pytest.mark.parametrize("tournament", [{"prizes": PRIZES}, LARGE])
def test_ace_jack_calls_a_shove_for_chips_and_folds_on_the_bubble(name, tournament):
    assert chance(name, CALL, "AsJd", "fold, fold, all-in") == 1
    assert chance(name, FOLD, "AsJd", "fold, fold, all-in", **tournament) == 1


def test_far_from_the_money_in_a_field_of_500_ace_jack_still_calls(name):
    assert chance(name, CALL, "AsJd", "fold, fold, all-in", prizes=LARGE["prizes"], field=(150,) * 496) == 1


def test_a_table_of_two_counts_the_players_at_other_tables(name):
    hand = no_limit(stacks=(100, 150), holes=["As8d"], prizes=PRIZES, field=(20, 150)).play("all-in")

    assert odds_of(BOTS[name](), hand.view) == {FOLD: 1}


def test_the_covering_stack_shoves_any_two_on_the_bubble(name):
    shove, table = Action.raise_to(200), {"stacks": (200, 100, 20, 120)}

    assert chance(name, FOLD, "7s2d", "", **table) == 1
    assert chance(name, shove, "7s2d", "", prizes=PRIZES, **table) > 0.9


def test_a_big_draw_calls_all_in_for_chips_and_folds_on_a_satellites_bubble(name):
    spot = {"hole": "9s8s", "line": "fold, raise 20, fold, call, check, all-in", "board": "Ts 7s Kd"}

    assert chance(name, CALL, stacks=(200, 70, 10, 120), **spot) > 0.9
    assert chance(name, FOLD, stacks=(200, 70, 10, 120), prizes=SATELLITE, **spot) > 0.9


def test_a_pot_that_is_sure_to_be_split_is_called(name):
    spot = {"hole": "6s5s", "line": f"{TO_THE_RIVER}, all-in", "board": "Ts Jd Qh Kc Ad"}

    assert chance(name, CALL, stacks=(200, 60, 10, 120), prizes=PRIZES, **spot) == 1
