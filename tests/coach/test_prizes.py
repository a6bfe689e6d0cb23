"""The coach in a tournament, by ICM."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

from sidepot import Bot, advise, read_meter
from sidepot.cli import app
from sidepot.coach.advice import hint
from sidepot.coach.drills.catalogue import drills
from sidepot.coach.drills.puzzle import judge, moves
from sidepot.coach.grades import review_hand
from sidepot.history.phh.codec import write_played
from sidepot.rules.action import CALL, FOLD
from sidepot.solver.icm import icm
from tests.kit import no_limit
from tests.tracker_kit import on_the_bubble

PRIZES = (50, 30, 20)
STRANGERS = [None] * 4
TO_THE_RIVER = "fold, raise 20, fold, call" + ", check" * 5

pytestmark = pytest.mark.slow


class Maniac(Bot):
    """Checks any two cards to the river, and then goes all-in."""

    pure = True

    def decide(self, view):
        return view.raise_near(10**6) if view.street == 3 else CALL if view.street else view.raise_near(20)


def on_the_river(hole, board="Qs Js Ts 5d 7h"):
    table = {"stacks": (150, 100, 20, 150), "holes": ["8c3c", hole, "7c2d", "9c4d"], "board": board}
    return no_limit(prizes=PRIZES, **table).play(f"{TO_THE_RIVER}, bet 80")


def worth(own):
    """Of the big blind's chips on that river, in the 42 big blinds that share 100 in prizes."""
    return icm([145, own, 20, 255 - own], PRIZES)[1] * 42 / 100 if own else 0


def test_on_the_bubble_a_call_that_wins_chips_loses_prize_money():
    played = on_the_bubble(hole="AsTd")
    (by_chips,), (by_prizes,) = (
        review_hand(each.hand.view(1), STRANGERS) for each in (played, played.with_prizes(PRIZES))
    )

    assert (by_chips.grade, by_chips.by_prizes) == ("best", False)
    assert (by_prizes.best, by_prizes.erred, by_prizes.by_prizes) == (FOLD, True, True)
    assert by_prizes.why.startswith("This call wins chips but loses prize money.")


@pytest.mark.parametrize(
    ("hole", "stacks", "line", "words"),
    [
        ("AsAd", (150, 100, 20, 150), "fold, fold, all-in", "raise the price of a call from 45% to 70%"),
        ("7s2d", (150, 100, 20, 150), "fold, fold", "For chips alone, 72 offsuit would be a fold."),
        ("AsKs", (100, 150, 100, 300), "all-in, all-in, fold", "Let the others fight"),
    ],
)
def test_a_hint_says_what_the_prizes_change(hole, stacks, line, words):
    holes = ["3c3h", "3c3h", "4c4h", "5c5h"]
    holes[line.count(",") - 1] = hole
    told = hint(no_limit(stacks=stacks, holes=holes, prizes=PRIZES).play(line).view, STRANGERS)

    assert words in told.why
    assert told.idea == "prizes"


def test_the_command_takes_the_prizes_from_its_option_or_from_the_file(tmp_path):
    played = on_the_bubble(hole="AsTd")
    (plain := tmp_path / "plain.phh").write_text(write_played(played))
    (own := tmp_path / "own.phh").write_text(write_played(played.with_prizes(PRIZES)))

    for arguments in ([str(plain), "--payouts", "50,30,20"], [str(own)]):
        result = CliRunner().invoke(app, ["review", *arguments, "--json"])
        assert json.loads(result.stdout)["decisions"][0]["best"] == "f"


@pytest.mark.parametrize(
    ("hole", "board", "chips"),
    [("AsKs", "Qs Js Ts 5d 7h", 205), ("3d2c", "Qs Js Ts 5d 7h", None), ("3d2c", "As Kd Qh Js Tc", 102.5)],
)
def test_after_the_flop_an_all_in_is_called_at_its_worth_by_icm(hole, board, chips):
    called = review_hand(on_the_river(hole, board).play("call").hand.view(1), STRANGERS)[-1]

    assert called.choices[-1].ev_bb == pytest.approx(worth(chips) - worth(80), rel=0.01)


def test_the_second_voice_and_the_meter_count_the_prizes_too():
    view, opponents = on_the_river("AdKc", "Qs Jh Tc 5d 7h").view, [None, None, None, Maniac()]

    # The straight beats all 990 holdings but the nine others of ace-king.
    called = (981 * worth(205) + 9 * worth(102.5)) / 990 - worth(80)
    assert advise(view, opponents).choices[1].ev_bb == pytest.approx(called, rel=1e-3)
    assert read_meter(view, opponents).price == pytest.approx(worth(80) / worth(205), rel=1e-4)


def test_the_bubble_drill_has_a_right_and_a_wrong_answer_and_folding_is_each():
    folds = set()
    for seed in range(8):
        puzzle = drills()["bubble"].make(Random(seed))
        view = puzzle.spot.view()
        rights = [judge(puzzle, str(move)).right for move in moves(view, puzzle.sizes)]

        assert len(view.players) == len(view.prizes) + 1
        assert set(rights) == {True, False}
        folds.add(rights[0])
    assert folds == {True, False}
