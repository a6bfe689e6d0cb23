"""No command destroys the file that has the name of its output."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.history.reading import History
from tests.history.site_hands import CASH, DRAW, TWICE


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": CASH, "b.txt": DRAW, "c.txt": TWICE}.items():
        Path(name).write_text(text)

    def run(words):
        result = CliRunner().invoke(app, words.split(), catch_exceptions=False)
        assert result.exit_code == 0
        return result

    return run


def set_aside():
    return [path.read_text() for path in sorted(Path().glob("*.bak"))]


def test_convert_keeps_each_file_whose_hands_it_would_lose(run):
    before = []
    run("convert a.txt b.txt --out all.phhs")
    for number, source in enumerate(("a.txt", "c.txt"), 1):
        before.append(Path("all.phhs").read_text())
        assert f"kept in all.phhs.{number}.bak" in run(f"convert {source} --out all.phhs").stderr

    assert set_aside() == before
    assert History(Path("all.phhs").read_text()).size == 1


def test_converting_the_same_hands_or_more_sets_nothing_aside_unless_the_file_was_edited(run):
    for sources in ("b.txt", "b.txt", "a.txt b.txt c.txt"):
        run(f"convert {sources} --out all.phhs")
    assert set_aside() == []

    Path("all.phhs").write_text(edited := Path("all.phhs").read_text() + "# Fold next time\n")
    run("convert a.txt b.txt c.txt --out all.phhs")
    assert set_aside() == [edited]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("x.solution", "solve --board Ks9d6h3c2s --oop KK --ip JJ --pot 100 --stack 100 --bets allin --out x.solution"),
        ("x.html", "match chump chump --hands 2 --raw --workers 1 --report x.html"),
        pytest.param(
            "nlhe-2.blueprint", "train --stack 2 --sizes shove --boards 1 --workers 1 --out .", marks=pytest.mark.slow
        ),
    ],
)
@pytest.mark.marathon
def test_other_commands_keep_the_former_file_too(run, name, words):
    Path(name).write_text("Mine")
    run(words)

    assert set_aside() == ["Mine"]
    assert Path(name).stat().st_size > 100
