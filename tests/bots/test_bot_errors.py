"""What a faulty bot's opponents are told, and what only its author is."""

import re
from pathlib import Path

import numpy as np
import pytest

from sidepot import Action, Bot, advise, match
from sidepot.bots import BOTS, BotError
from sidepot.play import Player, Sitting
from tests.kit import no_limit, sidepot

SECRET = "84s"


def fail(error):
    raise error


class Forgetful(Bot):
    def decide(self, view):
        return {}[tuple(map(int, view.hole))]


FORGETFUL_LINE = Forgetful.decide.__code__.co_firstlineno + 1


def play_a_hand(bot, monkeypatch):
    monkeypatch.setitem(BOTS, bot.name, bot)
    sitting = Sitting.start([Player("You"), Player.of_bot(bot.name)], seed=1)
    while not sitting.hand_over:
        sitting = sitting.act(0, Action.call())
    return sitting.next_hand()


def test_players_see_the_errors_type_file_and_line_and_its_author_the_text(monkeypatch):
    with pytest.raises(BotError) as caught:
        play_a_hand(Forgetful, monkeypatch)

    assert str(caught.value) == f"forgetful failed with KeyError (test_bot_errors.py, line {FORGETFUL_LINE})"
    assert re.search(r"KeyError: \(\d+, \d+\)", caught.value.details)


@pytest.mark.parametrize(
    ("hook", "code", "secret"),
    [
        ("__init__", lambda self: fail(ValueError(SECRET)), SECRET),
        ("start_hand", lambda self, view: fail(ValueError(SECRET)), SECRET),
        ("end_hand", lambda self, view: fail(SystemExit(SECRET)), SECRET),
        ("decide", lambda self, view: fail(BotError(SECRET)), SECRET),
        ("decide", lambda self, view: SECRET, SECRET),
        ("decide", lambda self, view: {Action.raise_to(4321): 0.5}, "4321"),
        ("decide", lambda self, view: Action.raise_to(7654321), "7654321"),
    ],
)
def test_nothing_that_a_bot_says_or_chooses_reaches_its_opponent(monkeypatch, hook, code, secret):
    faulty = type("Faulty", (Bot,), {"decide": lambda self, view: Action.call(), hook: code})

    with pytest.raises(BotError) as caught:
        play_a_hand(faulty, monkeypatch)

    assert secret not in str(caught.value)
    assert secret in caught.value.details


@pytest.mark.parametrize(
    "policy",
    [
        lambda self, public, holdings: fail(ValueError(4321)),
        lambda self, public, holdings: "4321",
        lambda self, public, holdings: ([Action.call()], np.full((len(holdings), 1), 4321)),
        lambda self, public, holdings: ([Action.raise_to(4321)], np.ones((len(holdings), 1))),
    ],
)
def test_nor_does_it_through_the_coach(policy):
    faulty = type("Faulty", (Bot,), {"pure": True, "policy": policy})
    view = no_limit(stacks=[1000, 1000]).play("raise 30").view

    with pytest.raises(BotError) as caught:
        advise(view, [faulty(), faulty()])

    assert "4321" not in str(caught.value)
    assert "4321" in caught.value.details


def test_the_terminal_table_puts_the_text_in_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    shown = sidepot("play", f"{__file__}:Forgetful", "--seed", 1, typed="c\n").stderr

    assert f"KeyError (test_bot_errors.py, line {FORGETFUL_LINE})" in shown
    assert "KeyError:" not in shown
    assert re.search(r"KeyError: \(\d+, \d+\)", Path(shown.split(" are in ")[1].strip()).read_text("utf-8"))


def test_a_match_shows_the_author_the_text():
    with pytest.raises(BotError) as caught:
        match([Forgetful, Forgetful], hands=2, raw=True)

    assert re.search(r"KeyError: \(\d+, \d+\)", str(caught.value))


@pytest.mark.parametrize("memory", [{1, 2}, float("nan"), np.zeros(2), {(1, 2): 3}])
@pytest.mark.parametrize("hook", ["__init__", "end_hand"])
def test_a_memory_that_is_not_json_fails_in_a_match_as_at_a_table(monkeypatch, hook, memory):
    def remember(self, view=None):
        self.memory = memory

    hoarder = type("Hoarder", (Bot,), {"decide": lambda self, view: Action.call(), hook: remember})

    with pytest.raises(BotError, match="hoarder has a `memory` that can't be stored as JSON"):
        play_a_hand(hoarder, monkeypatch)
    with pytest.raises(BotError, match="hoarder has a `memory` that can't be stored as JSON"):
        match([hoarder, hoarder], hands=2, raw=True)


def test_a_memory_comes_back_from_a_match_as_from_a_table(monkeypatch):
    recalled = []

    class Numberer(Bot):
        def decide(self, view):
            return Action.call()

        def end_hand(self, view):
            recalled.append(self.memory)
            self.memory = {1: (2, 3)}

    match([Numberer, Numberer], hands=80, raw=True)

    assert recalled[-1] == play_a_hand(Numberer, monkeypatch).players[1].memory == {"1": [2, 3]}
