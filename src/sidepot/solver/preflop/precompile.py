"""The two slow compilations that a chart's answer needs, apart, so that two processes can share them."""

import numpy as np

from sidepot.rules.action import CALL
from sidepot.solver.preflop.chart_files import shipped_chart
from sidepot.solver.preflop.lookup.estimate import estimated
from sidepot.solver.preflop.matchups import HANDS
from sidepot.solver.preflop.table import PreflopTable

_TABLE = PreflopTable.of("nlhe", 2, 8)  # the smallest that ships


def compile_chart_values() -> None:
    chart = shipped_chart(_TABLE)
    assert chart
    chart.opening(0)


def compile_estimate() -> None:
    estimated(_TABLE.terms(), _TABLE.openings()[0], [CALL], np.ones((2, HANDS)))


if __name__ == "__main__":
    compile_chart_values()
