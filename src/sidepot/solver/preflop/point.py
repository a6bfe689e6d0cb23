"""Sound play at any point of a real hand's preflop betting, whatever the stacks, the sizes and the actions so far."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from propcache import cached_property

from sidepot.cards.holdings import Weights
from sidepot.rules import Action, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.positions import seat_positions
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.guides import Guide, GuidedPoint
from sidepot.solver.preflop.chart import Chart
from sidepot.solver.preflop.guides import nearest_opening, opening_in, shipped_opening, solve_decision
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.preflop.matchups import COMBOS, HANDS
from sidepot.solver.preflop.menu import entered, menu

_LEAST_SLACK, _SLACK = 0.05, 0.025  # big blinds, and a share of the pot


@dataclass(frozen=True, eq=False)
class PreflopPoint(GuidedPoint):
    chart: Chart | None = None  # for these very terms. Without one, the shipped charts are used where they fit

    @classmethod
    def start(cls, terms: Terms, chart: Chart | None = None) -> Self:
        return cls(terms, State.start(terms.setup).round, np.ones((len(terms.setup.stacks), HANDS)), chart)

    @property
    def position(self) -> str:
        return seat_positions(self.terms.setup)[self.seat]

    def after(self, action: Action) -> Self:
        if action != CALL or CALL in self._menu() or entered(self.round):
            return super().after(action)
        # Solved as it stands, an open limp would be a trap as often as not. Those who really limp hold the hands that
        # lose least by it, softened.
        charted, ranges = ChartPoint.start(self.terms), self.ranges.copy()
        while charted.seat != self.seat:
            charted = charted.after(FOLD)
        ranges[self.seat] = charted.after(CALL).ranges[self.seat]
        return type(self)(self.terms, self.round.play(CALL), ranges, self.chart)

    def _settled(self, odds: Weights) -> Weights:
        """Rare lines settle slowly. The odds of an action that plainly loses go to the best one."""
        losses = self.values.max(axis=1, keepdims=True) - self.values
        slack = (_LEAST_SLACK + _SLACK * self.round.pot / self.terms.big_blind) * self.terms.big_blind_worth
        kept = odds * (losses <= slack)
        if self.actions[0] == FOLD:  # nobody expects a stray hand, so its bluffs look better than they are
            kept[:, 0] = np.where(self.strays, odds[:, 0], kept[:, 0])
        kept[np.arange(HANDS), losses.argmin(axis=1)] += 1 - kept.sum(axis=1)
        return np.asarray(kept)

    def _holdings(self, weights: Weights) -> Weights:
        return weights * COMBOS

    def _menu(self) -> list[Action]:
        return menu(self.round, self.terms.shove)

    @cached_property
    def _root(self) -> Guide:
        terms, round, like = self.terms, self.round, self._guide
        if not entered(round):
            like = opening_in(self.chart, round) if self.chart else shipped_opening(terms, round)
            if like and like.fits(round, self.actions):
                return like
            like = like or nearest_opening(terms, round)
        # With prizes, a fold's worth depends on what the others then do to each other.
        folded = self._after_fold() if terms.prizes and self.actions[0] == FOLD else None
        after_fold = folded._root.solved.folded if folded and not folded.over else None
        return Guide(solve_decision(terms, round, self.actions, self.ranges, after_fold, like))
