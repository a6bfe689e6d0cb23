"""The ranges that see a flop. A solve calls a raise with very few hands, since many more are all but as good."""

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules.action import CALL
from sidepot.solver.core.point import Point
from sidepot.solver.preflop.lookup.narrowing import softened
from sidepot.solver.preflop.matchups import COMBOS

_FEWEST_HOLDINGS, _MOST_OF_A_RANGE = 130, 0.6
_SOFTNESS = 0.04  # of the pot: a hand that loses so much more by a call makes it 1/e as often


def calling_range(point: Point, before: Weights) -> Weights:
    """By starting hand, for the seat to act: made up to a width that people have, by the hands that lose least.

    Played against as it stands, a range such as 77-TT would give verdicts that hold against nobody.
    """
    nth = point.actions.index(CALL)
    losses = point.values.max(axis=1) - point.values[:, nth]
    softness = _SOFTNESS * point.round.pot / point.terms.big_blind * point.terms.big_blind_worth
    least = min(_FEWEST_HOLDINGS / float(before @ COMBOS), _MOST_OF_A_RANGE)
    odds = softened(before, point.strategy[:, nth], losses / softness, least)
    return np.asarray(before * np.minimum(odds, 1))
