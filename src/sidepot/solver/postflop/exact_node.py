"""A point in an exact solution, which holds every street on every board."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import Card
from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.cards.holdings import HOLDINGS, Weights
from sidepot.kernels.half_floats import as_floats
from sidepot.rules import Action
from sidepot.solver.postflop.lines import ExactPlace
from sidepot.solver.postflop.node import Locked, Node


class ExactNode(Node):
    _place: ExactPlace

    def __init__(
        self, place: ExactPlace, ranges: Weights, line: tuple[str, ...], locked: Locked, entered: Weights | None = None
    ) -> None:
        super().__init__(place, ranges, line, locked)
        self._entered = ranges if entered is None else entered  # the ranges as this street began

    def _strategy(self) -> Weights:
        place = self._place
        odds = as_floats(place.game.numbers(place.game.stores.strategy, place.board, place.node)).T.astype(np.float64)
        odds += ~odds.any(axis=1, keepdims=True)  # only in a forged file. The kernels read it as even odds too
        return place.spread(place.kind, odds / odds.sum(axis=1, keepdims=True), np.nan)

    def _answered(self, side: int) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(HOLDINGS)), self._place.holdings(side))

    def _gains(self, side: int, nodes: list[int]) -> Weights:
        place, against = self._place, self._ranges[1 - side]
        scale = max(against.max(), 1e-25)  # a rare line must not round away
        entering = self._entered[1 - side][place.holdings(1 - side)] / scale
        rows = place.game.values_from(place.board, place.entry, side, entering)[nodes].T.astype(np.float64)
        met = unblocked_weight(against / scale)
        return np.asarray(place.spread(side, rows, np.nan) / np.where(met > 1e-4, met, np.nan)[:, None])

    def _played(self, action: Action, ranges: Weights, line: tuple[str, ...]) -> Node:
        return ExactNode(self._place.after(action), ranges, line, self._locked, self._entered)

    def _dealt(self, card: Card, ranges: Weights, line: tuple[str, ...]) -> Node:
        return ExactNode(self._place.after(card), ranges, line, self._locked)
