"""The value of each choice, from as many rollouts as the effort allows."""

from collections.abc import Sequence

import numpy as np

from sidepot.coach.opponent_ranges import OpponentRanges
from sidepot.coach.search.context import SearchContext
from sidepot.coach.search.rollout import Rollout
from sidepot.coach.search.values import Values
from sidepot.rules import Action

_BUDGET = 550_000  # microseconds, by the tree's rough count
_LEAST_ROLLOUTS = 6
_SKEW = 1.6  # runouts that make a strong hand are dealt more often, and count for less
_GOLDEN = (5**0.5 - 1) / 2  # its multiples are evenly spread, wherever they stop


def look_ahead(
    beliefs: OpponentRanges, usual: Sequence[Action], extra: Sequence[Action] = (), effort: float = 1
) -> Values:
    """The usual actions settle how many rollouts there are, so an extra one never changes their values."""
    context = SearchContext(beliefs, effort)
    tree = context.tree
    shift = beliefs.random(1).random()
    table = []
    places = []
    for number in range(context.most_rollouts):
        places.append((shift + number * _GOLDEN) % 1)
        rollout = Rollout(context, number, 1 - (1 - places[-1]) ** _SKEW)
        values = [rollout.value(action) for action in usual]
        spent = tree.work + rollout.work
        table.append(values + [rollout.value(action) for action in extra])
        tree.work = spent
        if not context.sampled or (spent > effort * _BUDGET and number + 1 >= _LEAST_ROLLOUTS * min(effort + 0.5, 1)):
            break

    # A rollout stands for the runouts that are nearer to its own than to any other rollout's.
    order = np.argsort(places)
    ranked = np.array(places)[order]
    edges = 1 - (1 - np.concatenate([[0], (ranked[1:] + ranked[:-1]) / 2, [1]])) ** _SKEW
    weights = np.diff(edges) if context.stratified else np.full(len(table), 1 / len(table))
    now, later = np.moveaxis(np.array(table)[order] / beliefs.view.big_blind, 2, 0)
    return Values([*usual, *extra], now + later, weights, frozenset(tree.stood_in), (weights @ later).tolist())
