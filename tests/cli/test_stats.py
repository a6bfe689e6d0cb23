import json

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.errors import InvalidError
from sidepot.history.origin import Origin
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from tests.kit import no_limit
from tests.tracker_kit import TWO_SESSIONS, on_the_bubble, zipped


@pytest.fixture
def stats(tmp_path):
    """Of a folder with a zip of cash hands, and one hand of a tournament."""
    (tmp_path / "export.zip").write_bytes(zipped(TWO_SESSIONS))
    (tmp_path / "bubble.phh").write_text(write_played(on_the_bubble(line="fold, fold, fold")))
    return lambda *words: CliRunner().invoke(app, ["stats", str(tmp_path), *words], env={"COLUMNS": "120"})


def test_json_has_results_and_each_statistic_with_its_chances(stats):
    answer = json.loads(stats("--player", "hero", "--json").stdout)

    hero = answer["players"]["Hero"]
    assert (hero["hands"], hero["won_bb"], hero["money"]["USD"]["won"]) == (17, pytest.approx(12.3), 1.23)
    assert [(hero[key]["times"], hero[key]["chances"]) for key in ("vpip", "steal", "turn_cbet")] == [
        (7, 17),
        (7, 17),
        (0, 1),
    ]
    assert [session["hands"] for session in hero["sessions"]] == [14, 3]
    assert hero["by_starting_hand"]["KJs"]["won_bb"] == -4.5


def test_the_report_is_in_dollars_and_says_what_it_leaves_out(stats):
    text = stats().stdout

    assert all(words in text for words in ("Hero: 17 hands", "+$1.23", "−$0.45", "Fold to 3-bet", "1 tournament hand"))


def test_tournaments_and_filters_are_asked_for(stats):
    assert list(json.loads(stats("--tournaments", "--json").stdout)["players"]) == ["p1", "p2", "p3", "p4"]
    assert "Left out: 17 cash hands" in stats("--tournaments").stdout
    assert (
        json.loads(stats("--until", "2026-03-01", "--position", "btn", "--json").stdout)["players"]["Hero"]["hands"]
        == 3
    )


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (("--player", "Nobody"), "has a seat in none"),
        (("--depth", "7"), "choose from short"),
        (("--site", "GG"), "choose from GGPoker"),
        (("--stakes", "0.05/0.1"), "choose from $0.05/$0.10"),
    ],
)
def test_a_slip_is_named(stats, words, error):
    assert isinstance(fault := stats(*words).exception, InvalidError)
    assert error in str(fault)


def test_a_site_is_found_in_any_case(stats):
    assert "Hero: 17 hands" in stats("--site", "ggpoker").stdout


def test_the_list_of_players_cuts_nothing_short_in_80_columns(tmp_path):
    hand = no_limit(stacks=[9000] * 3, names=["a_long_screen_name", "b", "c"]).play("raise 4000, all-in, fold, fold")
    (tmp_path / "one.phh").write_text(write_played(Played(hand.hand, Origin(currency="USD"))))
    text = CliRunner().invoke(app, ["stats", str(tmp_path)], env={"COLUMNS": "80"}).stdout

    assert "a_long_screen_name" in text
    assert "…" not in text


def test_a_file_that_cannot_be_read_spoils_no_other(stats, tmp_path):
    (tmp_path / "broken.phh").write_text('variant = "NT"\n')
    result = stats("--json")

    assert (result.exit_code, json.loads(result.stdout)["players"]["Hero"]["hands"]) == (1, 17)
    assert "broken.phh" in result.stderr
