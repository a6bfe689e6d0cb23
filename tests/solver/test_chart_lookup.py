import numpy as np
import pytest

import sidepot
from sidepot import Action
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.ranges import Range
from sidepot.rules.action import CALL, FOLD
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.solution import read_line
from sidepot.solver.preflop.table import PreflopTable
from tests.odd_lines import a_little_larger, odd_decisions


def looked_up(line, **table):
    table = PreflopTable.of(**table)
    point = ChartPoint.start(table.terms())
    for action in read_line(table, line):
        point = point.after(action)
    return point


def share_of_hands(point, seat):
    return point.ranges[seat] @ COMBOS / COMBOS.sum()


@pytest.mark.parametrize(
    ("line", "table"),
    [
        ("", {}),
        ("fold, fold, fold, raise, fold", {}),
        ("fold, fold, raise, raise, fold, fold", {}),
        ("fold, fold, fold, fold, call", {}),
        ("fold, fold, fold, allin", {"stack": 10}),
        ("raise, raise", {"seats": 2}),
        ("raise", {"game": "lhe", "seats": 3}),
    ],
)
def test_on_a_charts_own_line_it_gives_the_chart(line, table):
    point, chart = looked_up(line, **table), sidepot.solve_preflop(line=line, **table).point

    assert point.actions == chart.actions
    assert (abs(point.strategy - chart.strategy).max(axis=1) > 0.01).sum() <= 3  # where the chart is unsettled
    assert point.values == pytest.approx(chart.values, rel=0.002, abs=0.01)


def test_a_call_of_an_all_in_is_worth_its_equity_at_the_real_price():
    point = looked_up("allin", stacks=[13.7, 61])
    equity = sidepot.equity(["KdJc", Range(point.ranges[1][CELL])]).equity[0]

    assert point.values[CELL_NAMES.index("KJo")] == pytest.approx([0, equity * 27.4 - 12.7], abs=0.15)


def test_a_larger_raise_is_made_with_fewer_hands_and_gets_more_folds():
    points = [looked_up(f"fold, fold, fold, raise {size}, fold") for size in (2.3, 4, 8, 30, 100)]

    assert np.all(np.diff([share_of_hands(point, 5) for point in points]) < 0)
    assert np.all(np.diff([point.frequencies[0] for point in points]) > 0)
    assert points[-1].strategy[CELL_NAMES.index("KK"), 0] == 0


def test_a_limp_that_no_chart_has_is_valued_and_has_a_range():
    start = looked_up("")
    values = start.including(CALL).values[:, 1]

    assert values[CELL_NAMES.index("J4o")] < -0.2 < 1 < values[CELL_NAMES.index("AA")]
    assert 0.1 < share_of_hands(start.after(CALL), start.seat) < 0.4


def test_any_line_has_an_answer_that_keeps_aces_and_moves_smoothly_with_the_size():
    compared = 0
    for position, action in odd_decisions(seed=1, hands=80):
        if position.street:
            continue
        if not position.history:
            point = ChartPoint.start(Terms(position.setup))
        assert np.isfinite(point.including(action, beside=True).values).all()
        assert point.strategy.sum(axis=1) == pytest.approx(1)
        assert FOLD not in point.actions or point.strategy[CELL_NAMES.index("AA"), 0] == 0
        larger = a_little_larger(point.round, action)
        other, point = point.after(larger or Action.call()), point.after(action)
        if larger and not point.over and FOLD in point.actions:
            compared += 1
            assert other.frequencies[0] == pytest.approx(point.frequencies[0], abs=0.1)

    assert compared > 50
