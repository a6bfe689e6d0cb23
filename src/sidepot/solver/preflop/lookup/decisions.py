"""The decisions of the shipped charts, kept in little memory, so that every depth can stay loaded."""

import threading
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.chart_files import shipped_chart
from sidepot.solver.preflop.menu import entered
from sidepot.solver.preflop.table import PreflopTable

_KEPT = 20_000  # decisions, of 3 kB each
_RAREST = 1e-5  # of an opening's hands: a rarer line is kept only if two players make it


class ChartDecision(NamedTuple):
    round: Round
    actions: list[Action]
    children: range  # the node that each leads to
    odds: NDArray[np.float16]  # by action and hand
    values: NDArray[np.float16]


@cached(LRUCache(_KEPT, len), lock=threading.Lock())
def opening_decisions(table: PreflopTable, folds: int) -> dict[int, ChartDecision]:
    """By node, from 0."""
    shipped = shipped_chart(table)
    assert shipped
    solved = Chart(table, shipped.codes).opening(folds)  # a chart of its own, which takes the whole tree with it
    tree, decisions = solved.tree, {}
    waiting = [(0, 1.0, frozenset[int]())]
    while waiting:
        node, chance, players = waiting.pop()
        round, children = tree.rounds[node], tree.children(node)
        players |= {*entered(round)}
        if not children or (chance < _RAREST and len(players) > 2):
            continue
        odds, values = solved.odds[children].astype(np.float16), solved.action_values(node).astype(np.float16)
        decisions[node] = ChartDecision(round, [tree.actions[child] for child in children], children, odds, values)
        waiting += [(child, chance * float(solved.chances[child]), players) for child in children]
    return decisions
