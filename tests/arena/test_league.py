import json
import shutil
import sys

import pytest

from sidepot import Action, Bot, InvalidError
from sidepot.arena.league import League, rate
from sidepot.arena.league_state import PairingResult, fingerprint
from sidepot.arena.sources import code_of
from sidepot.arena.workers import Workers
from sidepot.bots import BOTS
from sidepot.bots.loading import load_bot
from sidepot.bots.nash.blueprints import BOOKS
from sidepot.bots.ratings import FORMAT, RESULTS, league_ratings

HERE = Workers(None, 1)


class Folder(Bot):
    def decide(self, view):
        return Action.fold()


class Quitter(Folder):
    pass


class Raiser(Bot):
    def decide(self, view):
        return view.raise_by_pot(1)


def league(file, bots=(Folder, Quitter, Raiser), hands=100, seed=None):
    return League(bots, "nlhe", hands, 100, seed, file)


def test_an_interrupted_league_resumes_to_the_known_answer(tmp_path):
    file = tmp_path / "state.json"
    first = league(file)

    def interrupt(chunk):
        if len(first.to_play) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        first.play(HERE, interrupt)
    again = league(file, (Raiser, Quitter, Folder))
    assert [plan.names for plan in again.to_play] == [("quitter", "raiser")]
    standings = again.play(HERE)

    assert {one.name: one.bb_per_100 for one in standings.ratings} == pytest.approx(
        {"raiser": 75, "folder": -37.5, "quitter": -37.5}
    )
    assert standings.between("raiser", "folder")[0] == pytest.approx(75)
    assert list(tmp_path.iterdir()) == [file]


def test_only_what_a_change_touches_is_played_again(tmp_path, monkeypatch):
    file = tmp_path / "state.json"
    league(file, seed=1).play(HERE)

    assert league(file).to_play == []
    assert len(league(file, hands=200).outdated) == len(league(file, seed=2).outdated) == 3
    monkeypatch.setattr(Raiser, "version", 2)
    assert [plan.names for plan in league(file, seed=1).outdated] == [("folder", "raiser"), ("quitter", "raiser")]


def test_a_bots_package_is_followed_through_relative_imports(tmp_path):
    files = {
        "packed.py": "import sidepot, packed_parts.deep.first\nclass Mine(sidepot.Bot): pass",
        "packed_parts/__init__.py": "",
        "packed_parts/deep/__init__.py": "from . import second",
        "packed_parts/deep/first.py": "from ..third import SIZE",
        "packed_parts/deep/second.py": "",
        "packed_parts/third.py": "SIZE = 1",
    }
    (tmp_path / "packed_parts" / "deep").mkdir(parents=True)
    for name, text in (files | {"packed_parts/unused.py": ""}).items():
        (tmp_path / name).write_text(text)

    assert set(code_of(load_bot(f"{tmp_path}/packed.py:Mine"))) == {tmp_path.resolve() / name for name in files}


def test_a_blueprint_that_has_been_trained_further_is_noticed(tmp_path):
    def holding(book):
        return fingerprint(load_bot(str(shutil.copy(BOOKS / book, tmp_path / "mine.blueprint"))))

    assert holding("nlhe-2.blueprint") == holding("nlhe-2.blueprint") != holding("nlhe-3.blueprint")


@pytest.mark.parametrize(
    "imports", ["import edited_helper", "from edited_helper import size", "def later(): import edited_helper"]
)
def test_an_edit_to_a_bot_or_to_a_file_that_it_imports_is_noticed(tmp_path, imports):
    code, helper = tmp_path / "edited.py", tmp_path / "edited_helper.py"

    def after(own, imported):
        code.write_text(f"{imports}\nfrom sidepot import Bot\nclass Mine(Bot): size = {own}")
        helper.write_text(f"size = {imported}")
        bot = load_bot(f"{code}:Mine")
        found = fingerprint(bot)
        del sys.modules[bot.__module__]
        sys.modules.pop("edited_helper", None)
        return found

    assert after(1, 1) == after(1, 1)
    assert len({after(1, 1), after(2, 1), after(1, 2)}) == 3


@pytest.mark.parametrize(("text", "reason"), [("my notes", "can't resume"), ('{"format": 2}', "newer sidepot")])
def test_a_file_that_is_no_state_is_refused_and_left_alone(tmp_path, text, reason):
    (file := tmp_path / "state.json").write_text(text)

    with pytest.raises(InvalidError, match=reason):
        league(file)
    assert file.read_text() == text


@pytest.mark.parametrize(("bots", "reason"), [(["tight"], "2 to 64"), (["tight", "tight"], "named tight")])
def test_a_league_needs_different_bots(bots, reason):
    with pytest.raises(InvalidError, match=reason):
        league(None, bots)


def test_a_rating_is_the_average_result_and_its_errors_add_in_squares():
    results = [
        PairingResult("nlhe", *pair, 0, won, ci) for pair, won, ci in [("ab", 10, 3), ("ac", 30, 4), ("bc", -6, 4)]
    ]

    ratings = rate(dict.fromkeys("abc", 1), results)

    assert [(one.name, one.bb_per_100) for one in ratings] == [("a", 20), ("b", -8), ("c", -12)]
    assert ratings[0].ci95 == 2.5


def test_the_league_that_ships_rates_no_bot_by_an_older_version(monkeypatch):
    assert json.loads(RESULTS.read_bytes())["format"] == FORMAT
    for league in json.loads(RESULTS.read_bytes())["leagues"]:
        assert {one["name"] for one in league["ratings"]} == set(league_ratings.__wrapped__(league["game"]))
    monkeypatch.setattr(BOTS["tight"], "version", 99)
    assert "tight" not in league_ratings.__wrapped__("nlhe")
