"""Sound play on a street after the flop, for any number of players, from buckets of holdings."""

import threading
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from cachetools import LRUCache, cached
from propcache import cached_property

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.holdings import MASKS, Weights
from sidepot.rules import Action
from sidepot.rules.action import FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.point import Point
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.buckets import Buckets, buckets_on
from sidepot.solver.multiway.guides import Guide
from sidepot.solver.multiway.later_streets import later_streets
from sidepot.solver.multiway.solved import DecisionSolver, SolvedDecision
from sidepot.solver.multiway.street_tree import StreetTree, menu

_WORK = 70_000  # nodes times iterations
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 80, 600
_KEPT = 50_000_000  # bytes of solves


@dataclass(frozen=True, eq=False)
class MultiwayPoint(Point):
    board: Cards
    _guide: Guide | None = field(default=None, repr=False)

    @classmethod
    def start(cls, terms: Terms, round: Round, board: Cards, ranges: Weights) -> Self:
        """`ranges` are by seat and holding. One that the board leaves empty stands for any two cards."""
        possible = MASKS & mask_of(board) == 0
        held = np.where(possible, ranges, 0.0)
        held[~held.any(axis=1)] = possible
        return cls(terms, round, held / held.max(axis=1, keepdims=True), board)

    def _menu(self) -> list[Action]:
        return menu(self.round, len(self.board))

    def _odds(self) -> Weights:
        solved, node = self._place
        return solved.odds[solved.tree.children(node)].T.astype(np.float64)[self._buckets.of_holding]

    def _values(self) -> Weights:
        solved, node = self._place
        return solved.action_values(node).T[self._buckets.of_holding]

    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        return type(self)(self.terms, round, ranges, self.board, self._place.after(nth))

    def _after_fold(self) -> Self:
        guide = self._guide.after(0) if self._guide and self._follows and self.actions[0] == FOLD else None
        return type(self)(self.terms, self.round.play(FOLD), self.ranges, self.board, guide)

    @property
    def _buckets(self) -> Buckets:
        """Not kept, since many points are, and a board's tables are large."""
        return buckets_on(self.board)

    @cached_property
    def _follows(self) -> bool:
        return self._guide is not None and self._guide.fits(self.round, self.actions)

    @cached_property
    def _place(self) -> Guide:
        if self._guide and self._follows and self._guide.trusted:
            return self._guide
        buckets, live = self._buckets, self.round.live
        held = [weights if seat in live else np.ones(len(MASKS)) for seat, weights in enumerate(self.ranges)]
        ranges = np.array([buckets.means(weights / weights.max()) for weights in held])
        return Guide(_solve(self.terms, self.round, self.actions, self.board, ranges))


def _key(terms: Terms, round: Round, actions: list[Action], board: Cards, ranges: Weights) -> object:
    return terms, round, tuple(actions), frozenset(board), ranges.tobytes()


@cached(LRUCache(_KEPT, lambda solved: solved.memory), _key, condition=threading.Condition())
def _solve(terms: Terms, round: Round, actions: list[Action], board: Cards, ranges: Weights) -> SolvedDecision:
    # With prizes, a fold's worth depends on what the others then do to each other.
    tree, buckets = StreetTree(round, actions, len(board), past_fold=bool(terms.prizes)), buckets_on(board)
    realisation = later_streets(buckets, len(board), round.rules.game.structure.limited)
    solver = DecisionSolver(terms, tree, buckets.matchups, realisation, ranges)
    solver.iterate(min(max(_WORK // len(tree.rounds), _FEWEST_ITERATIONS), _MOST_ITERATIONS))
    return solver.scored(solver.mean_odds())
