"""Sound play on a street after the flop, for any number of players, from buckets of holdings."""

import threading
from dataclasses import dataclass
from typing import Self

import numpy as np
from cachetools import LRUCache, cached
from propcache import cached_property

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.holdings import MASKS, Weights
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.buckets import Buckets, buckets_on
from sidepot.solver.multiway.guides import Guide, GuidedPoint
from sidepot.solver.multiway.later_streets import later_streets
from sidepot.solver.multiway.solved import DecisionSolver, SolvedDecision
from sidepot.solver.multiway.street_tree import StreetTree, menu

_WORK = 70_000  # nodes times iterations
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 80, 600
_KEPT = 50_000_000  # bytes of solves


@dataclass(frozen=True, eq=False)
class MultiwayPoint(GuidedPoint):
    board: Cards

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
        return super()._odds()[self._buckets.of_holding]

    def _values(self) -> Weights:
        return super()._values()[self._buckets.of_holding]

    @property
    def _buckets(self) -> Buckets:
        """Not kept, since many points are, and a board's tables are large."""
        return buckets_on(self.board)

    @cached_property
    def _root(self) -> Guide:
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
