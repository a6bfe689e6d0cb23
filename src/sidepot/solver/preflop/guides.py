"""Where a real decision's answer comes from: a place in a chart, or in a solve of an earlier decision."""

import threading
from functools import cache

from cachetools import LRUCache, cached

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.guides import Guide, alike
from sidepot.solver.multiway.solved import SolvedDecision
from sidepot.solver.preflop.chart import Chart, preflop_solver
from sidepot.solver.preflop.chart_files import shipped_chart, shipped_tables
from sidepot.solver.preflop.lookup.nearest import nearest_table
from sidepot.solver.preflop.table import BIG_BLIND, PreflopTable

_FROM_A_GUESS, _FROM_NOTHING = 60, 140  # iterations of a solve at the table
_FAR = 2  # players for each prize: with fewer, a chart for chips is a worse start than none
_KEPT = 64_000_000  # bytes of solves: enough for every opening of one nine-handed hand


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


def nearest_opening(terms: Terms, round: Round) -> Guide | None:
    """The same, from a chart that may not fit."""
    near_the_money = len(round.stacks) + len(terms.field) < _FAR * len(terms.prizes)
    if near_the_money or terms.shove or round.price != terms.big_blind:
        return None
    chart = shipped_chart(nearest_table(terms, effective_stack(round) / terms.big_blind))
    return opening_in(chart, round) if chart else None


def _key(
    terms: Terms, round: Round, actions: list[Action], ranges: Weights, after_fold: Weights | None, like: Guide | None
) -> object:
    source = like and (like.solved.terms, like.solved.tree.rounds[0], like.node)
    return terms, round, tuple(actions), ranges[list(round.live)].tobytes(), source


@cached(LRUCache(_KEPT, lambda solved: solved.memory), _key, condition=threading.Condition())
def solve_decision(
    terms: Terms, round: Round, actions: list[Action], ranges: Weights, after_fold: Weights | None, like: Guide | None
) -> SolvedDecision:
    """`like` is a solved decision to start from, which takes far fewer iterations to the same gap."""
    solver = preflop_solver(terms, round, actions, ranges, after_fold, brief=True)
    if like and (guess := like.guess(solver.tree))[1:].any():
        solver.start_from(guess)
    solver.iterate(_FROM_A_GUESS if solver.iterations else _FROM_NOTHING)
    return solver.scored(solver.mean_odds())
