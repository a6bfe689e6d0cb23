import json
import re
import subprocess
import sys
from importlib import import_module
from unittest.mock import Mock

import pytest
import typer
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.history.phh.codec import read_hand, write_hand
from tests.kit import CASES, no_limit, sidepot, sidepot_json

LIMPER = """
from sidepot import Action, Bot

class Limper(Bot):
    def decide(self, view):
        print("thinking")
        return Action.call() if view.to_call <= view.big_blind else Action.fold()
"""


def test_rank_names_hands_and_winners():
    answer = sidepot_json("rank", "AhKd", "A♠K♣", "QsQd", "--board", "Ad 9c 5h 2s 3d")

    assert answer["winners"] == [0, 1]
    assert answer["hands"][2]["category"] == "one pair"
    assert answer["hands"][2]["best"] == ["Qs", "Qd", "Ad", "9c", "5h"]


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["rank", "AsKs", "AsQd", "--board", "2c3c4c"], 1, "As is used twice"),
        (["rank", "AsKs"], 1, "needs 5 to 7 cards"),
        (["rank", "AsAdKsKd", "--board", "2c3c4d"], 1, "for Omaha, choose the game plo"),
        (["rank"], 2, "Missing argument"),
        (["play", "shark"], 1, 'there is no bot "shark"'),
        (["play", "mine:Limper"], 1, "name your own with its file, as in mine.py:MyBot"),
        (["play", *["weak"] * 10], 1, "2 to 10 players"),
        (["play", "--game", "stud"], 1, 'there is no game "stud"'),
        (["replay", "missing.phh"], 1, "missing.phh"),
        (["ask", "tight", CASES / "ok-wheel.phh"], 1, "the hand is over"),
    ],
)
def test_bad_input_gets_its_reason_and_exit_status(arguments, status, reason):
    result = sidepot(*arguments)

    assert result.returncode == status
    assert reason in result.stderr


def test_replay_goes_on_after_a_bad_hand(tmp_path):
    hands = [(CASES / f"{name}.phh").read_text() for name in ("illegal-raise-below-minimum", "ok-wheel")]
    (tmp_path / "two.phhs").write_text(f"[1]\n{hands[0]}[2]\n{hands[1]}")

    result = sidepot("replay", tmp_path / "two.phhs", "--json")

    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert (bad["action"], bad["error"]) == (6, 'hand 1, action 6 "p4 cbr 49": the smallest raise is to 50')
    assert (good["hand"], good["finishing_stacks"]) == (2, [300, 400, 0])


def test_replay_checks_the_cap_that_it_is_given():
    refusal = sidepot("replay", CASES / "ok-limit-four-bets.phh", "--max-raises", 2)

    assert (refusal.returncode, "capped at a bet and 2 raises" in refusal.stderr) == (1, True)


def test_ask_takes_a_listed_bot_or_one_from_a_file(tmp_path):
    (tmp_path / "hand.phh").write_text(write_hand(no_limit().hand))
    (tmp_path / "mine.py").write_text(LIMPER)

    assert "chump" in [bot["name"] for bot in sidepot_json("bots")]
    assert sidepot_json("ask", "chump", tmp_path / "hand.phh") == {"policy": {"cc": 0.7, "cbr 20": 0.3}}
    assert sidepot_json("ask", f"{tmp_path / 'mine.py'}:Limper", tmp_path / "hand.phh") == {"policy": {"cc": 1}}


def test_the_terminal_game_explains_a_bad_size_and_keeps_its_hands(tmp_path):
    typed = "r 150\nwhat\n" + "c\n" * 30
    result = sidepot("play", "chump", "--seed", 1, "--out", tmp_path / "mine.phhs", typed=typed)

    assert result.returncode == 0
    assert "The smallest raise is to 200." in result.stdout
    assert '"what" is no action' in result.stdout
    assert "Hand 3" in result.stdout
    assert ", 0 refused" in sidepot("replay", tmp_path / "mine.phhs").stdout


def test_help_lists_every_command_under_a_topic_with_its_whole_first_sentence():
    listed = CliRunner().invoke(app, ["--help"]).stdout.partition("\nPlay:\n")[2]

    assert re.findall(r"(?m)^  ([a-z-]+)  ", listed) == list(typer.main.get_command(app).commands)
    assert "..." not in listed


def test_a_bot_that_calls_an_action_from_another_library_is_told_ours_and_gets_its_hand(tmp_path):
    (tmp_path / "mine.py").write_text(LIMPER.replace("Action.call()", "Action.check()"))

    result = sidepot("match", f"{tmp_path / 'mine.py'}:Limper", "chump", "--raw", "--workers", 1, "--seed", 1)

    reason, _, hand = result.stderr.partition("`sidepot ask`:\n")
    assert "Action.call() checks too" in reason
    assert len(hand.splitlines()) < 12
    view = read_hand(hand).replay().view_to_act()
    assert view.players[view.seat] == "limper"


@pytest.mark.parametrize(
    ("bot", "hands", "warned"), [("nash", 10_000, True), ("nash", 6, False), ("pro", 10_000, False)]
)
def test_a_long_match_with_nash_names_the_quick_one_before_it_begins(monkeypatch, bot, hands, warned):
    monkeypatch.setattr(import_module("sidepot.arena.match"), "run_match", Mock(side_effect=KeyboardInterrupt))

    result = CliRunner().invoke(app, ["match", "chump", bot, f"--hands={hands}", "--workers=1"])

    assert ("nash-fast" in result.stderr, "Stopped after 0 hands" in result.stderr) == (warned, True)


def test_help_loads_nothing_heavy():
    code = "import sys, sidepot.cli; print(*{'numpy', 'numba', 'django'} & set(sys.modules))"

    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.slow
def test_equity_prints_shares_and_how_they_were_found():
    answer = sidepot_json("equity", "A♥ K♥", "QsQd")

    assert (round(answer["equity"][0], 6), answer["exact"], answer["stderr"]) == (0.462145, True, 0)
    assert "Sampled from 1,000 deals" in sidepot("equity", "AK", "random", "--trials", 1000).stdout


def test_draw_in_the_terminal_explains_a_wrong_place_and_a_mistyped_opponent():
    result = sidepot("play", "--game", "draw", "--no-faces", "--seed", 2, typed="c\n6\n4 5\nf\ny\nnastty\nnasty\n")

    for line in ("places run from 1 to 5", "You draw 2 cards", 'no bot "nastty"', "Nasty"):
        assert line in result.stdout
