"""All that each release stored opens today, and says what it said then."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from sidepot.bots.pro.opponent_model import notes
from tests.compat import files
from tests.compat.pins import DROPPED, RELEASES
from tests.compat.room import command, inside

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)

# Wording, the bots' ratings, the moment of the visit, and the stored forms themselves, which a migration may rewrite.
FREE = re.compile(
    r".*\.(title|advice|impressions|league|last_login|exported|format)|.*\.(notebooks\[\d+]\.notes|saves\[\d+]\.game)"
)


def differences(then, now, where=""):
    """An object may gain keys. All else must be as it was."""
    if FREE.fullmatch(where):
        return []
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{where}.{key} is gone" for key in then if key not in now and key not in DROPPED]
        return gone + [one for key in then if key in now for one in differences(then[key], now[key], f"{where}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [one for at, item in enumerate(then) for one in differences(item, now[at], f"{where}[{at}]")]
    if where.endswith(".label") and now.startswith("All-in"):  # the changelog has this
        then = re.sub("^(Bet|Raise to)", "All-in", then)
    same = now == (pytest.approx(then, abs=1e-3) if isinstance(then, float) else then)
    return [] if same else [f"{where} was {then!r:.100}, and is {now!r:.100}"]


def kept(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


@every_release
@pytest.mark.parametrize("kind", [*files.QUICK, *(pytest.param(kind, marks=pytest.mark.slow) for kind in files.SLOW)])
def test_a_stored_file_says_what_it_said(release, kind, tmp_path):
    then = kept(release, "recorded")
    if kind not in then:
        pytest.skip("this release had no such file")

    assert differences(then[kind], (files.QUICK | files.SLOW)[kind](files.unpack(release, tmp_path))) == []


@pytest.mark.slow
@every_release
def test_a_stored_room_opens_whole(release, tmp_path):
    seen = inside(files.unpack(release, tmp_path), "visiting:look", kept(release, "guide"))

    assert differences(kept(release, "recorded")["look"], seen) == []
    assert seen["account"]["/account/export"]["accounts"]["email"] == "tester@example.org"
    assert b"tester@example.org" not in (tmp_path / "sidepot.sqlite3").read_bytes()
    assert "pro" in [book["bot"] for book in seen["account"]["/api/notes"]["practice"]]


@pytest.mark.slow
def test_each_finished_hand_gives_back_both_columns_that_0_1_0_kept_of_it(tmp_path):
    files.unpack(RELEASES[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / "sidepot.sqlite3")) as database:
        then = database.execute("SELECT phh, sitting FROM table_hand ORDER BY id").fetchall()

    now = inside(tmp_path, "visiting:finished_hands")

    assert then
    assert now == [[phh, json.loads(sitting)] for phh, sitting in then]


@pytest.mark.slow
@every_release
def test_stored_hands_gain_the_statistics_that_were_added_since(release, tmp_path):
    replayed, summed, reported, left = inside(
        files.unpack(release, tmp_path), "visiting:tracked", kept(release, "guide")
    )

    assert replayed["could steal"] > 0
    assert replayed == summed == reported
    assert left == []


@pytest.mark.slow
@every_release
def test_the_games_and_jobs_in_a_stored_room_go_on(release, tmp_path):
    solved = inside(files.unpack(release, tmp_path), "visiting:play_on", kept(release, "guide"))

    assert differences(kept(release, "recorded")["play_on"], solved) == []


@pytest.mark.slow
@every_release
def test_a_backup_brings_back_the_whole_room(release, tmp_path):
    command(tmp_path, "restore", release / "room.backup")

    seen = inside(tmp_path, "visiting:look", kept(release, "guide"))

    assert differences(kept(release, "recorded")["look"], seen) == []


@pytest.mark.slow
def test_a_column_that_no_migration_adds_is_missed(tmp_path):
    files.unpack(RELEASES[-1], tmp_path)
    with closing(sqlite3.connect(tmp_path / "sidepot.sqlite3")) as database:
        database.execute("ALTER TABLE solver_practice DROP COLUMN lost")

    with pytest.raises(AssertionError, match=r"no such column: solver_practice\.lost"):
        inside(tmp_path, "visiting:look", kept(RELEASES[-1], "guide"))


def test_a_new_layout_of_pro_s_notes_is_missed(tmp_path, monkeypatch):
    monkeypatch.setitem(notes.SHAPES, "seen", (notes.SPOTS + 1, 3))

    with pytest.raises(ValueError, match="the memory of Pro is damaged"):
        files.save(files.unpack(RELEASES[-1], tmp_path))


def test_only_a_new_key_is_no_difference():
    then = {"hands": [{"won": 1.5, "note": "x"}], "count": 1}

    assert differences(then, {"hands": [{"won": 1.5000001, "note": "x", "new": 0}], "count": 1}) == []
    assert differences(then, {"hands": [{"won": 2.5}], "count": 1}) == [
        ".hands[0].note is gone",
        ".hands[0].won was 1.5, and is 2.5",
    ]
    assert len(differences(then, {"hands": [], "count": None})) == 2
