import re
from html.parser import HTMLParser
from math import inf

import pytest

from sidepot import Action, Bot
from sidepot.arena.match import run_match
from sidepot.arena.plan import Plan
from sidepot.arena.report import require_writable
from sidepot.arena.report.page import luck_removed, page
from sidepot.arena.workers import Workers
from tests.kit import sidepot


class Folder(Bot):
    name = '<script>"x"</script>'

    def decide(self, view):
        return Action.fold()


class Raiser(Bot):
    def decide(self, view):
        return view.raise_by_pot(1)


class Read(HTMLParser):
    def __init__(self, bots, game="nlhe", hands=40):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        plan = Plan.make(bots, game, hands, 100, 1, 60, raw=True, keep_style=True)
        self.html = page(plan, run_match(plan, Workers(None, 1)))
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for key, value in attributes if key.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_the_report_has_known_results_and_stands_alone_with_names_as_text():
    read = Read([Folder, Raiser], hands=400)

    assert f"{Folder.name} loses about 75.0 big blinds" in read.text
    # Student's 1.972, for a stack won and a stack lost in a seat's 200 hands.
    assert "Big blind−100.0 ± 139.4+50.0 ± 139.4Button (small blind)−50.0 ± 139.4+100.0 ± 139.4" in read.text
    assert f"raiser raises to 300. {Folder.name} folds." in read.text
    assert "svg" in read.tags
    assert "script" not in read.tags
    assert {address[:5] for address in read.addresses} == {"data:"}
    assert not re.search(r"https?:|url\(|@import", read.html)


@pytest.mark.parametrize(("game", "seats", "hands"), [("draw", 3, 30), ("plo", 6, 12), ("lhe", 2, 1)])
def test_any_game_and_the_shortest_match_get_a_report(game, seats, hands):
    read = Read(["chump"] * seats, game, hands)

    assert "Save the hand" in read.text
    assert not re.search(r"\b(nan|inf)\b", read.text)


def test_each_technique_gets_its_share_of_the_variance():
    steps = {"plain": 10, "duplicate": 8, "all_in": 6, "actions": 6, "cards": 2}

    assert luck_removed(steps) == pytest.approx({"duplicate": 0.36, "all_in": 0.28, "actions": 0, "cards": 0.32})
    assert luck_removed(steps | {"cards": inf}) == {}


def test_an_unwritable_report_is_refused_before_the_match(tmp_path):
    result = sidepot("match", "tight", "weak", "--hands", 10**9, "--workers", 1, "--report", tmp_path / "no" / "r.html")

    assert result.returncode == 1
    assert "can't write the report" in result.stderr


def test_trying_the_path_changes_nothing(tmp_path):
    (tmp_path / "old.html").write_text("old")
    require_writable(tmp_path / "old.html")
    require_writable(tmp_path / "new.html")

    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.html": "old"}


def test_a_report_never_takes_the_place_of_another_kind_of_file(tmp_path):
    (bot := tmp_path / "mine.py").write_text("# mine")

    result = sidepot("match", "tight", "weak", "--hands", 2, "--raw", "--report", bot)

    assert (result.returncode, "is not a web page" in result.stderr, bot.read_text()) == (1, True, "# mine")
