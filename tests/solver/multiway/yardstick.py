"""Measures heads-up play from buckets by the quick solve, which has exact holdings and plays out the later streets."""

import numpy as np

from sidepot.rules.sizing import ALL_IN
from sidepot.solver.core.rake import NO_RAKE
from sidepot.solver.core.sizes import Size
from sidepot.solver.core.tree import Tree
from sidepot.solver.multiway.street_tree import menu
from sidepot.solver.quick.street import StreetSolver


def value_lost(start):
    """In pots, for the mean seat: what it gives away on the street against the quick solve, by that solve's values."""

    def wagers(round, _):
        return [action for action in menu(round, len(start.board)) if action.kind == "raise"]

    tree, ranges = Tree(start.round, [start.round.unit], wagers), start.ranges / start.ranges.sum(axis=1)[:, None]
    quick = StreetSolver(tree, start.board, ranges, lambda *_: (Size(0.75), Size(ALL_IN)), NO_RAKE, {}).solve()

    def lost(seat, node, point, own, theirs):
        if point.over or own.sum() * theirs.sum() < 1e-4:
            return 0
        children, total = tree.children(node), 0
        if point.seat == seat:
            values, odds = np.nan_to_num(quick.values[seat, children]), point.strategy.T
            total = theirs.sum() * own @ (values.max(axis=0) - (odds * values).sum(axis=0))
            reaches = [(own * each, theirs) for each in odds]
        else:
            reaches = [(own, theirs * each) for each in np.nan_to_num(quick.odds[children])]
        steps = zip(children, point.actions, reaches, strict=True)
        return total + sum(lost(seat, child, point.after(action), *reach) for child, action, reach in steps)

    return np.mean([lost(seat, 0, start, ranges[seat], ranges[1 - seat]) for seat in (0, 1)])
