import threading
from dataclasses import replace
from queue import SimpleQueue

import pytest

from sidepot.play import Player, Sitting, thinking
from sidepot.solver.sound import ahead


@pytest.mark.parametrize(
    ("game", "bots", "hinted", "thinks"),
    [
        ("nlhe", ["nash", "chump"], False, True),
        ("nlhe", ["nash"], False, False),
        ("nlhe", ["chump", "chump"], False, False),
        ("nlhe", ["chump"], True, True),
        ("plo", ["chump"], True, False),
    ],
)
def test_few_tables_are_thought_ahead_for(game, bots, hinted, thinks, monkeypatch):
    monkeypatch.setattr(thinking, "think_ahead", (thought := []).append)
    sitting = Sitting.start([Player("You"), *(Player.of_bot("chump") for _ in bots)], game, seed=1)

    thinking.think_for(replace(sitting, players=(Player("You"), *map(Player.of_bot, bots))), hinted=hinted)

    assert thought == [sitting.hand.state] * thinks


def test_the_newest_goes_first_the_oldest_is_dropped_and_a_fault_stops_nothing(monkeypatch):
    begun, go_on = SimpleQueue(), threading.Event()

    def solve(state):
        if isinstance(state, int):  # and not left over from another test
            begun.put(state)
            go_on.wait(30)
            raise ValueError

    monkeypatch.setattr(ahead, "_solve", solve)
    ahead.think_ahead(0)
    assert begun.get(timeout=60) == 0
    for state in range(1, 7):
        ahead.think_ahead(state)
    go_on.set()

    assert [begun.get(timeout=30) for _ in range(4)] == [6, 5, 4, 3]
    assert not ahead._waiting
