"""Sound play at any point of a hand's preflop betting, from the nearest shipped chart. It solves nothing."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

import numpy as np

from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.rules import Action, State
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.point import Point
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.lookup.estimate import estimated
from sidepot.solver.preflop.lookup.moves import (
    CALLS,
    FOLDS,
    MOVES,
    RAISES,
    SHOVES,
    LineStep,
    fading,
    scales,
    shoving,
    stack_of,
    usual_of,
    width,
)
from sidepot.solver.preflop.lookup.narrowing import limping, narrowed, softened
from sidepot.solver.preflop.lookup.nearest import correction
from sidepot.solver.preflop.lookup.prize_shift import PrizeShift, prize_shift
from sidepot.solver.preflop.matchups import COMBOS, HANDS
from sidepot.solver.preflop.menu import menu

_ACES = CELL_NAMES.index("AA")
_LEAST, _LEAST_ASTRAY = 0.005, 0.02  # of a range: those who take an action, on a chart's lines and away from them
_CAUTION = (0, 0, 0.01, 0.03)  # by move, in scales for each extra player: the estimate's rivals never raise back
_COMMON_SHOVE = 0.02  # of a range: a rarer all-in is also made with the best of the hands that raise


@dataclass(frozen=True, eq=False)
class ChartPoint(Point):
    """The charts count chips. Where there are prizes, `prize_shift` moves their values."""

    _start: Round = field(repr=False)
    _steps: tuple[LineStep, ...] = field(default=(), repr=False)

    @classmethod
    def start(cls, terms: Terms) -> Self:
        round = State.start(terms.setup).round
        return cls(terms, round, np.ones((len(round.stacks), HANDS)), round)

    def after(self, action: Action) -> Self:
        if action.kind == "fold":
            return self._after_fold()
        round, ranges = self.round.play(action), self.ranges.copy()
        ranges[self.seat] *= self.likelihood(action)
        ranges[self.seat] /= ranges[self.seat].max()
        return self._after(0, round, ranges)

    def likelihood(self, action: Action) -> Weights:
        """By hand, for a call or a raise of any size: in proportion to the odds that a player who does it has."""
        if self._own_menu:
            return replace(self, _own_menu=()).likelihood(action)
        if action.kind == "call" and CALL not in self.actions:
            return limping(self._scored[0][1:].max(axis=0) / width(self.round))
        before, values = self.ranges[self.seat], self._scored[0]
        nth = next(nth for nth, each in enumerate(self.actions) if each.kind == action.kind)
        odds, larger = self.strategy[:, nth], self.strategy[:, nth + 1 :].sum(axis=1)
        if action.kind == "call":
            odds = odds + larger * bool(self._extras)  # without traps, each call would invite a shove
        elif self._usual:
            stack = stack_of(self.round)
            size = shoving(action.to, self._usual, stack)
            common = min(self.frequencies[nth + 1 :].sum() / _COMMON_SHOVE, 1)
            odds = narrowed(before, odds, min(action.to, stack) / self._usual) * (1 - size * common) + larger * size
        least = _LEAST_ASTRAY if self._extras else _LEAST
        return softened(before, odds, (values.max(axis=0) - values[nth]) / width(self.round), least)

    @property
    def chip_worth(self) -> float:
        """Of the seat's next chips, beside the mean of all chips."""
        return self._shift.chip_worth if self.terms.prizes else 1.0

    def _holdings(self, weights: Weights) -> Weights:
        return weights * COMBOS

    def _menu(self) -> list[Action]:
        return self._usual_menu

    def _odds(self) -> Weights:
        return _nearest_odds(self._scored[1]).T

    def _values(self) -> Weights:
        return self._scored[0].T * (self.terms.big_blind_worth * self.chip_worth)

    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        step = LineStep(self.seat, round.price, self._usual) if round.price > self.round.price else LineStep(self.seat)
        return type(self)(self.terms, round, ranges, self._start, (*self._steps, step))

    def _after_fold(self) -> Self:
        return type(self)(self.terms, self.round.play(FOLD), self.ranges, self._start, self._steps)

    @cached_property
    def _usual_menu(self) -> list[Action]:
        return menu(self.round, self.terms.shove)

    @cached_property
    def _usual(self) -> int:
        return usual_of(self.round, self._usual_menu)

    @cached_property
    def _extras(self) -> int:
        """How far the pot is from those that a chart knows well: its limpers, or its players after the second."""
        limpers = {step.seat for step in takewhile(lambda step: not step.to, self._steps)}
        limpers -= {*self._start.queue[-2:-1]} if len(limpers) == 1 else set()  # the small blind may limp
        return max(len(limpers), len({self.seat, *(step.seat for step in self._steps)}) - 2)

    @cached_property
    def _shift(self) -> PrizeShift:
        values, scores = self._in_chips
        return prize_shift(self.terms, self.round, self.actions, self.ranges, values, _nearest_odds(scores))

    @cached_property
    def _scored(self) -> tuple[Weights, Weights]:
        """By action and hand: the values in big blinds, and the scores that the odds follow."""
        values, scores = self._in_chips
        if not self.terms.prizes:
            return values, scores
        return values + self._shift.values, scores + self._shift.values / width(self.round)

    @cached_property
    def _in_chips(self) -> tuple[Weights, Weights]:
        round, actions = self.round, self.actions
        moves = np.zeros((len(actions), len(MOVES)))
        for row, action in zip(moves, actions, strict=True):
            if action.kind == "raise":
                row[SHOVES] = shoving(action.to, self._usual, stack_of(round))
                row[RAISES] = 1 - row[SHOVES]
            else:
                row[FOLDS if action.kind == "fold" else CALLS] = 1
        missed, leaning = moves @ correction(self.terms, self._start, self._steps, round)
        missed -= min(self._extras, 3) * (moves @ _CAUTION)[:, None]
        values = estimated(self.terms, round, actions, self.ranges) + missed * scales(round, actions)
        scores = (values - values.max(axis=0)) / width(round) + leaning - fading(round, actions, self._usual)
        if actions[0] == FOLD:
            scores[0, _ACES] = scores[:, _ACES].min() - 1  # even against a range of nothing else
        return values, scores


def _nearest_odds(scores: Weights) -> Weights:
    """By action and hand: the odds that are nearest to the scores, which are their sparsemax."""
    best_first = np.sort(scores, axis=0)[::-1]
    levels = (best_first.cumsum(axis=0) - 1) / np.arange(1, len(scores) + 1)[:, None]
    return np.asarray(np.maximum(scores - levels.max(axis=0), 0))
