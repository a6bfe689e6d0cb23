import io

import pytest

from sidepot.cli.table.terminal import Terminal
from tests.web.coach_kit import facing_the_bet


def test_a_hint_costs_no_turn_and_the_last_hand_can_be_reviewed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("H\nc\nv\nq\n"))

    with pytest.raises(SystemExit):
        Terminal(None).play(facing_the_bet())

    hint, _, review = " ".join(capsys.readouterr().out.split()).partition("You call 500")
    assert "Call 500 -5.0" in hint
    assert "Flop: Call 500: blunder, 5.0 big blinds lost" in review
