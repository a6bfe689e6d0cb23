"""Following a line while a request waits."""

from collections.abc import Sequence
from time import thread_time

from sidepot.kernels.jit import compiling_time
from sidepot.rules import Action
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.lines import name_of
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.study.charts import limits


def follow(chart: Chart, line: Sequence[Action]) -> PreflopSolution:
    """Each action off the chart is a solve. The solver remembers them, so asking again gets further."""
    point, names, began = PreflopSolution.of(chart).point, [], thread_time()
    with compiling_time() as compiling:
        for action in line:
            if thread_time() - began - compiling() > limits.LINE_SECONDS:
                raise TooMuchError("this line has many unusual actions, and is only partly solved")
            names.append(name_of(action, point.round))
            point = point.after(action)
    return PreflopSolution(chart, point, tuple(names))
