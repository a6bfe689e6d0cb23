"""Where a real decision's answer comes from: a place in a chart, or in a solve of an earlier decision."""

import threading
from functools import cache
from typing import NamedTuple

from cachetools import LRUCache, cached

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.point import close, size_of
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.chart_files import shipped_chart, shipped_tables
from sidepot.solver.preflop.solved import DecisionSolver, SolvedDecision
from sidepot.solver.preflop.table import BIG_BLIND, PreflopTable
from sidepot.solver.preflop.tree import PreflopTree

ITERATIONS = 90  # of a solve at the table
_KEPT = 100_000_000  # bytes of solves


class Guide(NamedTuple):
    solved: SolvedDecision
    node: int = 0

    @property
    def trusted(self) -> bool:
        return self.node in self.solved.tree.trusted

    def after(self, nth: int) -> "Guide":
        return Guide(self.solved, self.solved.tree.children(self.node)[nth])

    def fits(self, round: Round, actions: list[Action]) -> bool:
        tree = self.solved.tree
        own, theirs = tree.rounds[self.node], [tree.actions[child] for child in tree.children(self.node)]
        if [action.kind for action in theirs] != [action.kind for action in actions] or not alike(round, own):
            return False
        return all(close(size_of(round, one), size_of(own, other)) for one, other in zip(actions, theirs, strict=True))


def alike(first: Round, second: Round) -> bool:
    """Is it much the same decision, whatever the stakes, and however many have folded?"""
    (order, amounts), (other_order, other_amounts) = _outline(first), _outline(second)
    return order == other_order and all(map(close, amounts, other_amounts))


def _outline(round: Round) -> tuple[object, list[float]]:
    totals = [round.stacks[seat] + round.bets[seat] for seat in round.live]
    matched = sorted(totals)[-2]
    amounts = [round.pot, *(round.bets[seat] for seat in round.live), *(min(total, matched) for total in totals)]
    order = [round.live.index(seat) for seat in round.queue], [seat in round.active for seat in round.live]
    return (round.rules.game, order), [amount / round.rules.min_bet for amount in amounts]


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
            return chart and opening_in(chart, round)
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
    solver = DecisionSolver(terms, PreflopTree(round, actions, terms.shove), ranges, after_fold)
    solver.iterate(ITERATIONS)
    return solver.scored(solver.mean_odds())
