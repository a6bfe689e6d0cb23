"""A decision in a real hand, with sound play's odds and values for every hand that the player may hold."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from propcache import cached_property

from sidepot.cards.holdings import Weights
from sidepot.errors import IllegalError
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.terms import Terms

COMMITTED = 0.4  # of the effective stack: a larger raise might as well be all-in
_CLOSE = 0.05  # amounts that differ by no more than this share are taken to be the same
_LEAST_ODDS = 0.05  # anything rarer for a hand is a tremble, or left over from a solve's first iterations
_RARE = 0.005  # of a range: an action that is rarer keeps its trembles, which are then most of its range

_FADED = 0.01  # a range with no larger weight is scaled up, lest a long line leave nothing of it
_STRAY = 0.05  # of the weight of the likeliest hand in a range


@dataclass(frozen=True, eq=False)
class Point(ABC):
    """Immutable, and the same whatever was asked before. It solves only what it is asked about.

    Before the flop, hands are the 169 of the grid. After it they are the 1,326 holdings.
    """

    terms: Terms
    round: Round
    ranges: Weights  # by seat and hand: the odds that it plays as the seat has. Those of seats that folded are stale
    _own_menu: tuple[Action, ...] = field(default=(), kw_only=True)  # in place of the usual one

    @property
    def over(self) -> bool:
        """Has this street's betting ended?"""
        return not self.round.queue

    @property
    def seat(self) -> int:
        """To act."""
        if self.over:
            raise IllegalError("the betting is over, so nobody is to act")
        return self.round.queue[0]

    @cached_property
    def actions(self) -> list[Action]:
        """From the least in to the most."""
        return [] if self.over else list(self._own_menu or self._menu())

    @cached_property
    def strategy(self) -> Weights:
        """By hand and action: the odds."""
        odds = self._settled(self._odds())
        odds = np.where(odds < _LEAST_ODDS, 0, odds)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    @cached_property
    def values(self) -> Weights:
        """By hand and action: what it adds to folding, in big blinds or in prizes."""
        return self._values()

    @property
    def frequencies(self) -> Weights:
        """How often each action is taken, over the holdings in the seat's range."""
        held = self._holdings(self.ranges[self.seat])
        return np.asarray(held @ self.strategy / held.sum())

    @property
    def strays(self) -> NDArray[np.bool_]:
        """By hand: would sound play hardly ever have come this far with it?"""
        own = self.ranges[self.seat]
        return np.asarray(own < _STRAY * own.max())

    def index(self, action: Action) -> int | None:
        """Among the actions: this one's place, or that of a raise of much the same size."""
        if action in self.actions:
            return self.actions.index(action)
        size = size_of(self.round, action)
        raises = (nth for nth, each in enumerate(self.actions) if each.kind == action.kind == "raise")
        return next((nth for nth in raises if close(size, size_of(self.round, self.actions[nth]))), None)

    def including(self, action: Action, beside: bool = False) -> Self:
        """The same decision, with this among its actions.

        A raise takes the place of the one most like it, so that its range suits its size. `beside` keeps them all, so
        that their values can be compared.
        """
        if self.index(action) is not None:
            return self
        self.round.play(action)  # which refuses an illegal one
        replaced = None if beside else self._most_like(action)
        actions = [each for each in self.actions if each != replaced] + [action]
        return replace(self, _own_menu=tuple(sorted(actions, key=lambda each: (each.kind != "fold", each.to))))

    def after(self, action: Action) -> Self:
        """Any legal action may follow."""
        if action.kind == "fold":
            return self._after_fold()
        point, ranges = self.including(action), self.ranges.copy()
        nth = point.index(action)
        assert nth is not None
        ranges[self.seat] = point._range_after(nth)
        return point._after(nth, self.round.play(action), ranges)

    def _most_like(self, action: Action) -> Action | None:
        committed, price = COMMITTED * effective_stack(self.round), self.round.price
        raises = [each for each in self.actions if each.kind == action.kind == "raise"]
        alike = [each for each in raises if (each.to > committed) == (action.to > committed)]
        return min(alike, key=lambda each: abs(math.log((each.to - price) / (action.to - price))), default=None)

    def _range_after(self, nth: int) -> Weights:
        before = self.ranges[self.seat]
        common = self.frequencies[nth] >= _RARE
        weights = before * (self.strategy[:, nth] if common else self._odds()[:, nth] + 1e-12)
        return np.asarray(weights if common and weights.max() > _FADED else weights / weights.max())

    def _settled(self, odds: Weights) -> Weights:
        """Where a solver knows that some of its odds are no part of the answer."""
        return odds

    def _holdings(self, weights: Weights) -> Weights:
        """A range's weights, times the holdings of each hand."""
        return weights

    @abstractmethod
    def _menu(self) -> list[Action]: ...

    @abstractmethod
    def _odds(self) -> Weights:
        """By hand and action, with the trembles. Every row adds up to 1."""

    @abstractmethod
    def _values(self) -> Weights: ...

    @abstractmethod
    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        """`round` follows the real action, for which the `nth` stands."""

    @abstractmethod
    def _after_fold(self) -> Self:
        """Nobody needs the range that folds, so this solves nothing."""


def close(first: float, second: float) -> bool:
    return abs(first - second) <= _CLOSE * max(first, second)


def same_menu(round: Round, actions: Sequence[Action], other_round: Round, others: Sequence[Action]) -> bool:
    """Do two decisions offer the same kinds of action, in much the same sizes?"""
    if [action.kind for action in actions] != [action.kind for action in others]:
        return False
    pairs = zip(actions, others, strict=True)
    return all(close(size_of(round, one), size_of(other_round, other)) for one, other in pairs)


def size_of(round: Round, action: Action) -> float:
    """In big blinds, without the chips that nobody can match."""
    return min(action.to, effective_stack(round)) / round.rules.min_bet
