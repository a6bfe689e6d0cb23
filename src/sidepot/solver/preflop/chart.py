"""A table's whole preflop game: an opening for each seat, which is its decision after folds, with all that follows."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Weights
from sidepot.errors import InvalidError
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.solved import DecisionSolver, SolvedDecision, normalised
from sidepot.solver.preflop.matchups import HANDS, matchups
from sidepot.solver.preflop.menu import menu
from sidepot.solver.preflop.realisation import realisation
from sidepot.solver.preflop.table import PreflopTable
from sidepot.solver.preflop.tree import PreflopTree

Codes: TypeAlias = NDArray[np.uint8]  # by node and hand: the square root of the odds, out of `_LEVELS`

TARGET = 0.5  # bb/100
_LEVELS = 48
_COMMON, _TREMBLE = 0.01, 0.02  # an action that a range takes so often has no use for a hand's odds below this
_LOOKS = (100, 130, 160, 200, 250, 300, 400, 500, 650, 800, 1000)  # iterations at which the gap is measured


class Chart:
    """Its values are worked out from its odds, for one opening at a time, when first asked for."""

    def __init__(self, table: PreflopTable, codes: Sequence[Codes]) -> None:
        self.table, self.codes = table, list(codes)
        self.terms, self.rounds = table.terms(), table.openings()
        self._solved: dict[int, SolvedDecision] = {}

    def opening(self, folds: int) -> SolvedDecision:
        if folds not in self._solved:
            self._solved[folds] = _scored(self._solver(folds), self.codes[folds])
        return self._solved[folds]

    def gap(self, folds: int = 0) -> float:
        """The most that one seat gains by a best response, for every 100 hands in which so many have folded first."""
        gains, chance = np.zeros(len(self.table.stacks)), 1.0
        for opening in map(self.opening, range(folds, len(self.rounds))):
            gains += chance * opening.gains
            chance *= opening.chances[1]
        return float(100 * max(gains.max(), 0) * self.terms.big_blind_worth)

    def _solver(self, folds: int) -> DecisionSolver:
        round, terms = self.rounds[folds], self.terms
        goes_on = terms.prizes and folds + 1 < len(self.rounds)
        after_fold: Weights | None = self.opening(folds + 1).folded if goes_on else None
        return preflop_solver(terms, round, menu(round, terms.shove), np.ones((len(round.stacks), HANDS)), after_fold)


def preflop_solver(
    terms: Terms, round: Round, actions: list[Action], ranges: Weights, after_fold: Weights | None, brief: bool = False
) -> DecisionSolver:
    tree, limit = PreflopTree(round, actions, terms.shove, brief), round.rules.game.structure.limited
    return DecisionSolver(terms, tree, matchups(), realisation(limit), ranges, after_fold)


def solve_chart(
    table: PreflopTable, target: float = TARGET, watch: Callable[[float], object] = lambda _: None
) -> Chart:
    """To a gap of `target` bb/100. `watch` is often told the share that is done, and may raise to end the solve."""
    chart = Chart(table, [np.zeros((0, HANDS), np.uint8)] * len(table.openings()))
    work = [len(round.queue) ** 2 for round in chart.rounds]  # a tree grows about so
    # A seat's gains add up over the openings, of which it meets about half.
    each = target / 100 / max(len(work) / 2 + 0.5, 1)
    for folds in reversed(range(len(work))):
        solver, done = chart._solver(folds), sum(work[folds + 1 :])

        def report(solver: DecisionSolver = solver, done: int = done, own: int = work[folds]) -> None:
            watch((done + own * solver.iterations / (solver.iterations + 60)) / sum(work))

        for look in _LOOKS:
            solver.iterate(look - solver.iterations, report)
            chart.codes[folds] = _encoded(solver.scored(solver.mean_odds()))
            chart._solved[folds] = _scored(solver, chart.codes[folds])
            if chart.opening(folds).gains.max() <= each:
                break
    watch(1.0)
    return chart


def _encoded(solved: SolvedDecision) -> Codes:
    odds = np.where((solved.chances[:, None] > _COMMON) & (solved.odds < _TREMBLE), 0, solved.odds)
    return np.asarray(np.rint(_LEVELS * np.sqrt(odds)), np.uint8)


def _scored(solver: DecisionSolver, codes: Codes) -> SolvedDecision:
    if len(codes) != len(solver.tree.rounds):
        raise InvalidError("the chart was made for other betting than this sidepot's")
    return solver.scored(normalised(solver.tree, codes.astype(np.float32) ** 2))
