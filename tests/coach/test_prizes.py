"""Grades in a tournament, by ICM."""

import json

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.coach.grades import review_hand
from sidepot.history.phh.codec import write_played
from sidepot.rules.action import FOLD
from sidepot.solver.icm import icm
from sidepot.solver.sound.hand import at_stake
from tests.kit import no_limit
from tests.tracker_kit import on_the_bubble

PRIZES = (50, 30, 20)


def graded(hand, seat, prizes=()):
    return review_hand(hand.view(seat), [None] * len(hand.holes), prizes=prizes)


def test_only_what_a_place_pays_beyond_the_last_is_at_stake():
    four, three, two = (no_limit(stacks=[250] * seats).setup for seats in (4, 3, 2))

    assert at_stake(four, (500, 300, 200)) == pytest.approx(PRIZES)
    assert at_stake(three, PRIZES) == pytest.approx((56.25, 18.75))
    assert at_stake(two, PRIZES) == at_stake(four, [100]) == at_stake(four, [5] * 4) == ()


@pytest.mark.slow
def test_on_the_bubble_a_call_that_wins_chips_loses_prize_money():
    hand = on_the_bubble(hole="AsTd").hand
    (by_chips,), (by_prizes,) = graded(hand, 1), graded(hand, 1, PRIZES)

    assert (by_chips.grade, by_chips.by_prizes) == ("best", False)
    assert (by_prizes.best, by_prizes.erred, by_prizes.by_prizes) == (FOLD, True, True)
    assert "wins chips but loses prize money" in by_prizes.why


@pytest.mark.slow
def test_the_command_takes_the_prizes(tmp_path):
    (file := tmp_path / "bubble.phh").write_text(write_played(on_the_bubble(hole="AsTd")))
    result = CliRunner().invoke(app, ["review", str(file), "--payouts", "50,30,20", "--json"])

    assert json.loads(result.stdout)["decisions"][0]["best"] == "f"


@pytest.mark.slow
@pytest.mark.parametrize(("hole", "wins"), [("AsKs", True), ("3d2c", False)])
def test_after_the_flop_an_all_in_is_called_at_its_worth_by_icm(hole, wins):
    table = {"stacks": (150, 100, 20, 150), "holes": ["8c3c", hole, "7c2d", "9c4d"], "board": "Qs Js Ts 5d 7h"}
    hand = no_limit(**table).play("fold, raise 20, fold, call" + ", check" * 5 + ", bet 80, call").hand
    called = graded(hand, 1, PRIZES)[-1]

    gain = wins * icm([145, 205, 20, 50], PRIZES)[1] - icm([145, 80, 20, 175], PRIZES)[1]
    assert called.choices[-1].ev_bb == pytest.approx(gain * 42 / 100, rel=0.01)  # 42 big blinds share 100 in prizes
