import os
import sys
from pathlib import Path

import pytest

from sidepot.cli import main
from sidepot.errors import InvalidError
from sidepot.files import replacing
from tests.kit import CASES

HAND = (CASES / "ok-heads-up-order.phh").read_text()
TO_ACT = HAND.partition("  'p2 cbr 30'")[0] + "]"
BOT = "from sidepot import Action, Bot\nclass Mine(Bot):\n    def decide(self, view): return Action.call()\n"
# The suffix, what the file holds, and the command.
USES = {
    "replay": (".phh", HAND, ["replay", "--", "{}"]),
    "convert": (".txt", HAND, ["convert", "--out", "all.phhs", "--", "{}"]),
    "convert --out": (".phhs", "", ["convert", "hand.phh", "--out", "{}"]),
    "ask": (".phh", TO_ACT, ["ask", "chump", "--", "{}"]),
    "a bot's file": (".py", BOT, ["ask", "--", "{}:Mine", "hand.phh"]),
}


@pytest.fixture
def status(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("hand.phh").write_text(TO_ACT)
    Path("all.phhs").touch()

    def run(words, name):
        monkeypatch.setattr(sys, "argv", ["sidepot", *(word.format(name) for word in words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code

    return run


@pytest.mark.parametrize("use", USES)
def test_any_name_of_a_file_will_do(status, use):
    suffix, text, words = USES[use]
    for name in (f"-my händs [bold] ♠ 100%{suffix}", f"LOUD{suffix.upper()}", "n" * 250 + suffix):
        Path(name).write_text(text)

        assert status(words, name) == 0


@pytest.mark.parametrize("use", USES)
def test_a_name_of_no_file_is_refused_by_that_name(status, use, capsys):
    suffix, _, words = USES[use]
    Path(f"folder{suffix}").mkdir()
    for name in (f"folder{suffix}", f"missing/x{suffix}", f"hand.phh/x{suffix}", "n" * 300 + suffix):
        assert status(words, name) == 1
        assert Path(name).name in capsys.readouterr().err


def test_a_write_that_is_cut_short_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "kept").write_bytes(b"old")

    def write():
        with replacing(path) as file:
            file.write(b"new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_a_write_goes_through_a_link_and_never_replaces_a_pipe_or_device(tmp_path):
    (tmp_path / "link").symlink_to("real")
    os.mkfifo(tmp_path / "pipe")

    with replacing(tmp_path / "link") as file:
        file.write(b"new")
    with pytest.raises(InvalidError, match="not an ordinary file"), replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "real").read_bytes() == b"new"
