import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.coach import grades
from sidepot.history.phh.codec import write_hand
from tests.kit import no_limit


@pytest.fixture
def review(tmp_path):
    """Of two files, each with two hands in which the button opens and the blinds fold."""
    hand = no_limit(stacks=[1000] * 3, holes=["3c2d", "7s2h", "AsKs"]).play("raise 23, fold, fold").hand
    files = [tmp_path / "first.phhs", tmp_path / "second.phhs"]
    for file in files:
        file.write_text(f"[1]\n{write_hand(hand)}[2]\n{write_hand(hand)}")
    return lambda *options: CliRunner().invoke(app, ["review", *map(str, files), *options])


def test_a_review_reads_several_files_and_says_where_each_decision_was_made(review):
    result = review("--hero", "p2")

    assert result.exit_code == 0
    assert result.stdout.count("Preflop, BB against BTN: 7♠ 2♥ with 38 in the pot and 13 to call") == 4
    assert "4 hands:" in result.stdout


@pytest.mark.parametrize("options", [[], ["--hero", "Ann"]])
def test_hands_without_the_player_are_complained_of_once(review, options):
    result = review(*options)

    first, last = result.stderr.splitlines()
    assert result.exit_code == 1
    assert first.endswith("p1 to p3")
    assert last == "Error: 4 hands in all have no such player to review"


def test_ctrl_c_sums_up_the_hands_so_far(review, monkeypatch):
    allowed, review_hand = [1, 2], grades.review_hand

    def stopping_at_the_third(*arguments, **options):
        if not allowed:
            raise KeyboardInterrupt
        allowed.pop()
        return review_hand(*arguments, **options)

    monkeypatch.setattr(grades, "review_hand", stopping_at_the_third)

    result = review("--hero", "p2")

    assert (result.exit_code, "2 hands:" in result.stdout) == (130, True)
