"""A point in a quick solution, whose later streets are solved as they are reached."""

import threading
from collections.abc import Mapping

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from propcache import cached_property

from sidepot.cards.card import Card, Cards, mask_of
from sidepot.cards.holdings import MASKS, Weights
from sidepot.rules import Action
from sidepot.solver.core.tree import Tree
from sidepot.solver.postflop.lines import Place
from sidepot.solver.postflop.node import Locked, Node
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.quick.street import SolvedStreet, StreetSolver

KEPT = 12  # later streets


def street_solver(spot: Spot, tree: Tree, board: Cards, ranges: Weights, locks: Mapping[int, Weights]) -> StreetSolver:
    return StreetSolver(tree, board, ranges, spot.sizes_at(), spot.house, locks)


class QuickGame:
    """The first street, and the later ones that were last looked at. Threads may share it."""

    def __init__(self, spot: Spot, first: SolvedStreet) -> None:
        self.spot, self.first = spot, first
        self._later: LRUCache[tuple[str, ...], SolvedStreet] = LRUCache(KEPT)
        self._lock = threading.Lock()

    def memory(self) -> int:
        """Bytes, if the later streets' trees are as large as the first's."""
        return (1 + KEPT) * (self.first.odds.nbytes + self.first.values.nbytes)

    def street(self, line: tuple[str, ...], start: Place, ranges: Weights) -> SolvedStreet:
        """The one that begins after this line."""
        if not line:
            return self.first
        with self._lock:
            if line not in self._later:
                self._later[line] = street_solver(self.spot, start.tree, start.cards, ranges, {}).solve()
            return self._later[line]


class QuickNode(Node):
    def __init__(
        self,
        game: QuickGame,
        place: Place,
        ranges: Weights,
        line: tuple[str, ...],
        locked: Locked,
        start: "QuickNode | None" = None,
    ) -> None:
        """`start` is where this street began, if not here."""
        super().__init__(place, ranges, line, locked)
        self._game, self._start = game, start

    @cached_property
    def _street(self) -> SolvedStreet:
        return self._start._street if self._start else self._game.street(self.line, self._place, self._ranges)

    def _strategy(self) -> Weights:
        odds = self._street.odds[self._place.tree.children(self._place.node)].T.astype(np.float64)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _answered(self, side: int) -> NDArray[np.bool_]:
        return np.asarray(MASKS & mask_of(self.board) == 0)

    def _gains(self, side: int, nodes: list[int]) -> Weights:
        gains = self._street.values[side, nodes].T.astype(np.float64)
        return gains if self._ranges[1 - side].any() else gains * np.nan

    def _played(self, action: Action, ranges: Weights, line: tuple[str, ...]) -> Node:
        return QuickNode(self._game, self._place.after(action), ranges, line, self._locked, self._start or self)

    def _dealt(self, card: Card, ranges: Weights, line: tuple[str, ...]) -> Node:
        board = (*self.board, card)
        tree = self._game.spot.street_tree(self._place.round, len(board))
        return QuickNode(self._game, Place(tree, board, 0), ranges, line, self._locked)
