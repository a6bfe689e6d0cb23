import io
import re

import pytest

from sidepot.cli.table.terminal import Terminal
from tests.web.coach_kit import facing_the_bet


def test_a_hint_costs_no_turn_and_the_last_hand_can_be_reviewed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("H\nc\nv\nq\n"))

    with pytest.raises(SystemExit):
        Terminal(None).play(facing_the_bet("7c 2h"))

    hint, _, review = " ".join(capsys.readouterr().out.split()).partition("You call 500")
    assert "Sound play: Fold 100%" in hint
    assert "Call 500: -5.00" in hint.partition("Against these opponents")[2]
    lost = re.search(r"Flop: Call 500: (?:inaccuracy|mistake), ([\d.]+) big blinds lost", review)[1]
    assert f"Call 500: -{lost}" in hint.partition("Against these opponents")[0]
    assert "Raise to 500: good (exploit) This works against Weak" in review
