"""Sound play before a hold'em flop, as the charts have it. All seats and bots share these decisions."""

from functools import cached_property

import numpy as np
from cachetools.func import lru_cache

from sidepot.bots.pro.spots import OPEN, SpotKind, spot_of
from sidepot.cards.holdings import Weights
from sidepot.rules import Action, Setup
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop.lookup.point import ChartPoint
from sidepot.solver.prizes import terms_of

_KEPT = 512  # points, of about 30 kB each
_UNCHARTED = 0.1  # of what is expected of a player comes from rules of thumb, so that nothing is beyond belief
_KINDS = ("fold", "call", "raise")


class Charted:
    """One decision. Arrays are over the 169 starting hands."""

    def __init__(self, point: ChartPoint, wagers: int = 0) -> None:
        self.point, self._wagers = point, wagers
        self._likelihoods: dict[Action, Weights] = {}

    @cached_property
    def kinds(self) -> Weights:
        """By action: a 1 under its kind, of fold, call and raise."""
        return np.eye(3)[[_KINDS.index(action.kind) for action in self.point.actions]]

    @cached_property
    def odds(self) -> Weights:
        """By kind and hand."""
        return np.asarray((self.point.strategy @ self.kinds).T)

    @cached_property
    def shares(self) -> Weights:
        """By kind: how often sound play takes it."""
        return np.asarray(self.point.frequencies @ self.kinds)

    @cached_property
    def spot(self) -> SpotKind:
        """With the odds that a player's actions are counted against."""
        spot = spot_of(self.point.round, 0, self._wagers)
        fold, call, raising = ((1 - _UNCHARTED) * self.shares + _UNCHARTED * np.array(spot.odds)).tolist()
        # A limper's habit is a multiple of the usual limps, of which the charts have none.
        limps = min(max(spot.odds[1] - call, 0), raising / 2) if spot.kind == OPEN else 0
        return spot._replace(odds=(fold, call + limps, raising - limps))

    def likelihood(self, action: Action) -> Weights:
        """The odds of a call or a raise, for one who takes it whether it is sound or not."""
        if action not in self._likelihoods:
            self._likelihoods[action] = np.minimum(self.point.likelihood(action), 1)
        return self._likelihoods[action]


def first_decision(setup: Setup) -> Charted | None:
    """None for a game that has no charts."""
    if setup.rules.game.hole_cards != 2:
        return None
    return _first_decision(terms_of(setup))


@lru_cache(_KEPT // 16)
def _first_decision(terms: Terms) -> Charted:
    return Charted(ChartPoint.start(terms))


@lru_cache(_KEPT)
def decision_after(before: Charted, action: Action) -> Charted | None:
    """None once the betting is over."""
    point = before.point.after(action)
    return None if point.over else Charted(point, before._wagers + (action.kind == "raise"))
