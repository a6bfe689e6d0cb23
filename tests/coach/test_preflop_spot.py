import pytest

from sidepot.coach.drills.custom_spot import set_up
from sidepot.coach.preflop_spot import chart_place
from sidepot.rules import GAMES
from sidepot.solver.preflop.solution import read_line


@pytest.mark.parametrize(
    ("position", "stacks", "actions", "charted", "line"),
    [
        ("BB", [100], "raise 250, call", (100, 100, 100), ["raise 2.5", "call"]),
        ("BB", [40, 90, 25], "all-in, fold", (25, 40, 40), ["allin", "fold"]),
        ("BTN", [1000], "", (300, 300, 300), []),
    ],
)
def test_a_real_table_and_its_line_are_named_as_the_charts_read_them(position, stacks, actions, charted, line):
    place = chart_place(set_up(GAMES["nlhe"], [None, None], position, "Ah Kh", "", actions, stacks).view())

    assert (place.table.stacks, place.line) == (charted, line)
    assert len(read_line(place.table, place.line)) == len(line)


def test_omaha_has_no_chart():
    assert chart_place(set_up(GAMES["plo"], [None], "BTN", "Ah Kh Qd Jd").view()) is None
