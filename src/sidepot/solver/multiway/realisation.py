"""What hands realise on the later streets: a model of heads-up values, fitted to quick solves.

Against the hand b, the hand a in position wins this share of the pot, which can be over 1:

    1/2 + slope * (equity(a, b) - 1/2) + traits(a) @ form @ traits(b)

The other player wins the rest. The slope and the form depend on who raised last, and on the depth of the betting to
come, between whose `KNOTS` they are interpolated. At a depth of 0 the share is the equity.
"""

from typing import NamedTuple, Self

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules import Rules
from sidepot.rules.betting import Round
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.matchups import padded

KNOTS = np.array([0, 0.6, 1.5, 4, 9, 20, 50], np.float32)  # stacks behind, in pots
LIMPED, IP_RAISED, OOP_RAISED = ROLES = range(3)
TRAITS = 16
_LIMIT_BETTING = 12  # big blinds: in a limit game, a deeper stack seldom matters
_GROWTH, _GROWTH_DEPTH = 2, 4  # a pot grows by up to so many pots on later streets, and by half that at this depth


class Realisation(NamedTuple):
    traits: Floats  # by trait and hand
    counted_traits: Floats  # the same, times the hand's holdings
    slopes: Floats  # by role and knot
    forms: Floats  # by role and knot, whether one's own hand is in position, the rival's trait and one's own

    @classmethod
    def of(cls, traits: Weights, combos: Weights, slopes: Floats, forms: Floats) -> Self:
        """`forms` are by role and knot, the trait of the hand in position, and the other's."""
        either_way = np.stack([-forms, forms.swapaxes(2, 3)], axis=2)
        coefficients = (np.ascontiguousarray(table, np.float32) for table in (slopes, either_way))
        return cls(padded(traits), padded(traits * combos), *coefficients)


def depth_of(rules: Rules, stacks: Weights, pots: Weights) -> Weights:
    return (np.minimum(stacks, _LIMIT_BETTING * rules.min_bet) if rules.game.structure.limited else stacks) / pots


def expected_pot(closed: Round) -> int:
    """At the hand's end, which is when it is raked."""
    behind = sorted([0, 0, *(closed.stacks[seat] for seat in closed.active)])[-2]
    depth = float(depth_of(closed.rules, np.array(behind), np.array(closed.pot)))
    return round(closed.pot * (1 + _GROWTH * depth / (depth + _GROWTH_DEPTH)))
