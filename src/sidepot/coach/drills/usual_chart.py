"""The chart that ships for a real decision before the flop: equal stacks, and the usual sizes."""

from sidepot.coach.drills.chart_spot import ChartSpot
from sidepot.coach.drills.trainer import solution_at
from sidepot.coach.drills.trainer_plan import nearest_table
from sidepot.coach.leaks.situations import SHORT_STACK
from sidepot.coach.preflop_spot import ChartPlace
from sidepot.rules import View
from sidepot.rules.sizing import effective_stack


def usual_chart(view: View) -> ChartPlace | None:
    """None where no such chart comes to the same decision."""
    setup = view.state.setup
    short = effective_stack(view.state.round) <= SHORT_STACK * view.big_blind
    seats, stack, ante = nearest_table(view)
    if view.street or view.game != "nlhe" or short or len(setup.stacks) > seats or any(setup.blinds[2:]):
        return None
    solution = solution_at(ChartSpot(seats, stack, ante, shove=False))
    kinds = ["fold"] * (seats - len(setup.stacks)) + [action.kind for _, _, action in view.history]
    for kind in kinds:
        choices = zip(solution.actions, solution.point.actions, solution.frequencies, strict=True)
        alike = {name: share for name, action, share in choices if action.kind == kind}
        if not alike or (solution := solution.after([max(alike, key=alike.__getitem__)])).point.over:
            return None
    return ChartPlace(solution.chart.table, list(solution.line))
