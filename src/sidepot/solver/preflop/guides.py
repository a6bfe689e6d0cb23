"""Where a real decision's answer comes from: a place in a chart, or in a solve of an earlier decision."""

import threading
from functools import cache

from cachetools import LRUCache, cached

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.guides import Guide, alike
from sidepot.solver.multiway.solved import SolvedDecision
from sidepot.solver.preflop.chart import Chart, preflop_solver
from sidepot.solver.preflop.chart_files import shipped_chart, shipped_tables
from sidepot.solver.preflop.table import BIG_BLIND, PreflopTable

ITERATIONS = 90  # of a solve at the table
_KEPT = 100_000_000  # bytes of solves


def opening_in(chart: Chart, round: Round) -> Guide | None:
    folds = len(chart.rounds[0].live) - len(round.live)
    return Guide(chart.opening(folds)) if 0 <= folds < len(chart.rounds) else None


def shipped_opening(terms: Terms, round: Round) -> Guide | None:
    """For a seat before which all have folded."""
    if terms.prizes or terms.shove:
        return None
    rake = terms.rake.percent, terms.rake.percent and terms.rake.cap * BIG_BLIND / terms.big_blind
    for table, opening in _shipped_openings(len(round.live)):
        if rake == (table.rake, (table.rake_cap or 0) * BIG_BLIND) and alike(round, opening):
            chart = shipped_chart(table)
            return opening_in(chart, round) if chart else None
    return None


@cache
def _shipped_openings(players: int) -> list[tuple[PreflopTable, Round]]:
    return [(table, round) for table in shipped_tables() for round in table.openings() if len(round.live) == players]


def _key(terms: Terms, round: Round, actions: list[Action], ranges: Weights, after_fold: Weights | None) -> object:
    return terms, round, tuple(actions), ranges[list(round.live)].tobytes()


@cached(LRUCache(_KEPT, lambda solved: solved.memory), _key, threading.Lock())
def solve_decision(
    terms: Terms, round: Round, actions: list[Action], ranges: Weights, after_fold: Weights | None
) -> SolvedDecision:
    solver = preflop_solver(terms, round, actions, ranges, after_fold)
    solver.iterate(ITERATIONS)
    return solver.scored(solver.mean_odds())
