import json
import os
import re
import sys
from pathlib import Path

import pytest

from sidepot import Action, Bot, InvalidError, solve
from sidepot.bots import BOTS, BotError, odds_of
from sidepot.bots.loading import register_bot
from sidepot.history.phh.codec import write_hand
from sidepot.play import Player, Sitting
from tests.kit import no_limit, sidepot, sidepot_json

PACKAGE = """
from sidepot import Action, Bot
print("loading")

class Folder(Bot):
    def start_hand(self, view):
        self.answer = Action.fold()

    def decide(self, view):
        return self.answer
"""
ENTRIES = """[sidepot.bots]
absent = no_such_module:Bot
meek = my_bots:Folder
tight = my_bots:Folder
"""


def test_installed_bots_are_listed_and_usable_beside_broken_ones(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(PACKAGE)
    (about := tmp_path / "my_bots-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: my-bots\nVersion: 1\n")
    (about / "entry_points.txt").write_text(ENTRIES)
    (hand := tmp_path / "hand.phh").write_text(write_hand(no_limit().hand))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    listed = sidepot("bots", "--json")

    assert {bot["name"]: bot["difficulty"] for bot in json.loads(listed.stdout) if bot["name"] not in BOTS} == {
        "meek": None
    }
    assert "No module named 'no_such_module'" in listed.stderr
    assert "already is a bot named tight" in listed.stderr
    assert sidepot_json("ask", "meek", hand) == {"policy": {"f": 1}}
    assert "No module named" in sidepot("ask", "absent", hand).stderr


@pytest.mark.parametrize("line", ["name = '../up'", "title = ''", "version = '1.0'"])
def test_a_bot_that_a_table_could_not_store_is_refused(tmp_path, line):
    (file := tmp_path / "odd.py").write_text(f"from sidepot import Bot\nclass Odd(Bot): {line}")

    with pytest.raises(InvalidError, match=f"`{line.split()[0]}`"):
        register_bot(f"{file}:Odd")


def seated(bot, monkeypatch):
    monkeypatch.setitem(BOTS, bot.name, bot)
    return Sitting.start([Player("You"), Player.of_bot(bot.name)], seed=1)


def called_down(sitting):
    while not sitting.hand_over:
        sitting = Sitting.from_json(sitting.to_json()).act(0, Action.call())
    return sitting


def test_at_a_table_start_hand_sees_the_deal_and_counts_once(monkeypatch):
    class Counter(Bot):
        def start_hand(self, view):
            self.dealt, self.memory = (view.hole, view.board, view.history), (self.memory or 0) + 1

        def decide(self, view):
            assert self.dealt == (view.hole, (), ())
            return Action.call()

    sitting = called_down(called_down(seated(Counter, monkeypatch)).next_hand()).next_hand()

    assert sitting.players[1].memory == 2


@pytest.mark.parametrize(
    ("fail", "reason"),
    [
        (lambda view: {}[view.hole], "faulty failed with KeyError"),
        (lambda view: sys.exit(3), "SystemExit"),
    ],
)
def test_the_game_goes_on_once_a_failing_bot_is_mended(monkeypatch, fail, reason):
    class Faulty(Bot):
        decide = staticmethod(fail)

    sitting = seated(Faulty, monkeypatch)
    with pytest.raises(BotError, match=reason):
        sitting.act(0, Action.call())
    Faulty.decide = lambda self, view: Action.call()

    assert len(sitting.act(0, Action.call()).hand.state.board) == 3


def test_a_memory_that_cannot_be_stored_is_the_bots_fault(monkeypatch):
    class Hoarder(Bot):
        def end_hand(self, view):
            self.memory = view

    with pytest.raises(BotError, match="hoarder has a `memory` that can't be stored"):
        seated(Hoarder, monkeypatch).act(0, Action.fold()).next_hand()


def test_the_manuals_searcher_calls_an_all_in_with_the_nuts_and_folds_the_worst_hand():
    manual, names = (Path(__file__).parents[2] / "docs/bots/interface.md").read_text("utf-8"), {}
    exec(re.search(r"## Search.*?```python\n(.*?)```", manual, re.DOTALL)[1], names)

    def answer(hole):
        hand = no_limit(stacks=[1000] * 2, holes=["8c8d", hole], board="As Ks Qs 7d 4h")
        return odds_of(names["Searcher"](), hand.play("call" + ", check" * 5 + ", all-in").view)

    assert answer("JsTs") == {Action.call(): 1}
    assert answer("3c2d") == {Action.fold(): 1}


def test_a_locked_bot_may_list_an_illegal_action_that_it_never_takes():
    class Caller(Bot):
        pure = True

        def policy(self, public, holdings):
            return [Action.call(), Action.raise_to(10**9)], [[1.0, 0.0]] * len(holdings)

    # Kings bet all in, and are always called.
    river = solve("Ks9d6h3c2s", "KK", "JJ", 100, 100, bets="allin", lock_ip=Caller, target=0.01)

    assert river.ev_oop == pytest.approx(200, abs=0.1)
