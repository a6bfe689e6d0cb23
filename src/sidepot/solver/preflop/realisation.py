"""What hands realise after the flop: a model of heads-up values, fitted to quick solves by `scripts/fit-realisation`.

Against the hand b, the hand a in position wins this share of the pot, which can be over 1:

    1/2 + slope * (equity(a, b) - 1/2) + traits(a) @ form @ traits(b)

The other player wins the rest. The slope and the form depend on who raised last, and on the depth of the betting to
come, between whose `KNOTS` they are interpolated. At a depth of 0 the share is the equity.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sidepot.cards.holdings import SUITED, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.rules import Rules
from sidepot.rules.betting import Round
from sidepot.solver.core.leaves import Floats
from sidepot.solver.preflop.matchups import COMBOS, EXAMPLES, HIGH, LOW, padded

FILE = Path(__file__).with_name("realisation.npz")
KNOTS = np.array([0, 0.6, 1.5, 4, 9, 20, 50], np.float32)  # stacks behind, in pots
LIMPED, IP_RAISED, OOP_RAISED = ROLES = range(3)
TRAITS = 16
_LIMIT_BETTING = 12  # big blinds: in a limit game, a deeper stack seldom matters
_GROWTH, _GROWTH_DEPTH = 2, 4  # a pot grows by up to so many pots after the flop, and by half that at this depth


class Realisation(NamedTuple):
    traits: Floats  # by trait and hand
    counted_traits: Floats  # the same, times the hand's holdings
    slopes: Floats  # by role and knot
    forms: Floats  # by role and knot, whether one's own hand is in position, the rival's trait and one's own


def depth_of(rules: Rules, stacks: Weights, pots: Weights) -> Weights:
    return (np.minimum(stacks, _LIMIT_BETTING * rules.min_bet) if rules.game.structure.limited else stacks) / pots


def expected_pot(closed: Round) -> int:
    """At the hand's end, which is when it is raked."""
    behind = sorted([0, 0, *(closed.stacks[seat] for seat in closed.active)])[-2]
    depth = float(depth_of(closed.rules, np.array(behind), np.array(closed.pot)))
    return round(closed.pot * (1 + _GROWTH * depth / (depth + _GROWTH_DEPTH)))


@cache
def traits() -> Weights:
    """By trait and hand. The first is 1, and the others have a mean of 0 and a deviation of 1."""
    high, low, pair = HIGH / 12, LOW / 12, HIGH == LOW
    suited, strength = SUITED[EXAMPLES], starting_equity()[EXAMPLES]
    straights = [{(top - below) % 13 for below in range(5)} for top in range(3, 13)]
    connected = ~pair * np.array(
        [sum({*cards} <= ranks for ranks in straights) for cards in zip(HIGH, LOW, strict=True)]
    )
    ace, broadway = ~pair & (HIGH == 12), ~pair & (LOW >= 8)
    crowded = starting_equity(6)[EXAMPLES]
    columns = [strength, crowded, suited, pair, pair * high**3, pair * high**12, connected, suited * connected]
    columns += [ace, ace * suited, ace * low**6, ~pair * high**2, ~pair * low**2, broadway, suited * high**2]
    table = np.array(columns, float)
    table -= np.average(table, axis=1, weights=COMBOS)[:, None]
    table /= np.sqrt(np.average(table**2, axis=1, weights=COMBOS))[:, None]
    return np.vstack([np.ones(len(COMBOS)), table])


@cache
def realisation(limit: bool) -> Realisation:
    game = "limit" if limit else "no_limit"
    with np.load(FILE) as file:
        slopes, forms = file[f"{game}_slopes"], file[f"{game}_forms"]
    either_way = np.stack([-forms, forms.swapaxes(2, 3)], axis=2)
    coefficients = (np.ascontiguousarray(table, np.float32) for table in (slopes, either_way))
    return Realisation(padded(traits()), padded(traits() * COMBOS), *coefficients)
