import json
import shlex

import pytest
from typer.testing import CliRunner

from sidepot import Range, SidepotError
from sidepot.cards.grid import CELL_NAMES
from sidepot.cli import app


def run(line, **environment):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False, env=environment)


def answer(line):
    return json.loads(run(f"{line} --json").stdout)


@pytest.mark.parametrize("line", ["--payouts 50,30,20 5000 3000 2000", "5,000, 3,000, 2k --payouts '50%, 30%, 20%'"])
def test_icm_gives_the_equities_that_the_orders_of_finishing_give(line):
    second = 0.3 * 5 / 7 + 0.2 * 5 / 8

    assert answer(f"icm {line}")["equity"][0] == pytest.approx(50 * 0.5 + 30 * second + 20 * (0.5 - second), abs=1e-9)
    assert "38.39" in run(f"icm {line}").stdout


@pytest.mark.parametrize(
    "line", ["9 8 7 --payouts 50, 30, 20", "9 8 7 --payouts 50 30 --json", "9 8 --payouts=5 3", "--payouts 5, 3 9 8"]
)
def test_prizes_typed_with_spaces_and_no_quotes_are_not_taken_for_stacks(line):
    result = run(f"icm {line}")

    assert result.exit_code == 2
    assert "in quotes" in result.stderr


def test_preflop_answers_for_the_player_to_act_with_every_hand():
    facing = answer("preflop --stacks '10, 10' --line allin")

    assert (facing["position"], facing["actions"]) == ("BB", ["fold", "call"])
    assert list(facing["hands"]) == list(CELL_NAMES)
    assert (facing["hands"]["AA"]["strategy"], facing["hands"]["32o"]["strategy"]) == ([0, 1], [1, 0])
    assert sum(facing["frequencies"]) == pytest.approx(1)


@pytest.mark.parametrize("colours", [{}, {"FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": None}])
def test_preflop_draws_the_grid_with_colours_or_letters(colours):
    text = run("preflop --seats 2 --stack 10 --line allin", **colours).stdout

    assert "BB to act after allin. Pot 11 bb." in text
    assert ("AA  C AKs C" in text, "\x1b[" in text) == (not colours, bool(colours))
    assert "bb/100" in text


def test_amounts_may_be_typed_with_their_units():
    bare = answer("preflop --stack 100 --rake 5 --rake-cap 4 --seats 2")
    typed = answer("preflop --stack 100BB --rake 5% --rake-cap '4 bb' --seats 2")

    assert typed["hands"] == bare["hands"] != answer("preflop --seats 2")["hands"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("preflop --stack 40%", 'like 2.5 or 2.5bb, not "40%"'),
        ("solve --rake 5bb", 'like 2.5 or 2.5%, not "5bb"'),
        ("solve --pot 5.5", "write 550 with --big-blind 100"),
        ("flops --oop AA --ip KK --pot 550 --stack 97.5", 'whole chips in digits alone, not "97.5"'),
    ],
)
def test_an_amount_in_the_wrong_unit_is_told_the_right_one(line, advice):
    result = run(line)

    assert result.exit_code == 2
    assert advice in result.stderr


def test_a_line_that_ends_the_betting_gives_the_pot_the_stacks_and_the_ranges():
    line = "preflop --seats 2 --stack 10 --line 'allin, call'"
    ended = answer(line)

    assert (ended["position"], ended["pot"], ended["stacks"]) == (None, 20, {"BB": 0, "BTN": 0})
    assert (Range.parse(ended["ranges"]["BB"])["AhAd"], Range.parse(ended["ranges"]["BB"])["3h2d"]) == (1, 0)
    assert "The betting is over after allin, call. Pot 20 bb." in run(line).stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("preflop --stacks 12,x", '"x" is not a number'),
        ("preflop --seats 3 --stacks 12,100", "3 seats but 2 stacks"),
        ("preflop --line 'fold, dance'", '"dance" is no action'),
        ("icm 10 20 --payouts 50,30,20", "3 prizes for 2 players"),
    ],
)
def test_bad_input_gets_its_cause(line, cause):
    with pytest.raises(SidepotError, match=cause):
        run(line)
