"""The hands with which a player takes an action, whether or not sound play ever does."""

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.solver.preflop.lookup.estimate import best_first
from sidepot.solver.preflop.matchups import COMBOS

_NARROWING = 0.5  # a raise of k times the usual is made with k to minus this power of the hands
_NARROWEST = 0.1
_JUNK, _TOO_GOOD, _TRAPS = 1.1, 4, 0.15  # widths over which a limp's odds fall by e, and the least for a good hand


def narrowed(before: Weights, odds: Weights, times: float) -> Weights:
    """The odds of a raise that is so many times the usual one: the best of the usual hands, with a soft edge."""
    if times <= 1:
        return odds
    order, share = best_first(), max(times**-_NARROWING, _NARROWEST)
    held = (before * odds * COMBOS)[order]
    better = np.empty(len(order))
    better[order] = (held.cumsum() - held / 2) / (held.sum() + 1e-30)
    return np.asarray(odds * np.clip(0.5 + (share - better) / (2 * share * (1 - share)), 0.02 * share, 1))


def limping(gains: Weights) -> Weights:
    """The odds of a first limp, from the widths that each hand gains by a raise. Those near the edge lose least."""
    return np.where(gains < 0, np.exp(gains.clip(max=0) / _JUNK), np.maximum(np.exp(-abs(gains) / _TOO_GOOD), _TRAPS))


def softened(before: Weights, odds: Weights, losses: Weights, least: float) -> Weights:
    """The odds of an action, made up to the `least` share of the range by the hands that lose the fewest widths."""
    held = before * COMBOS
    lacking = least * held.sum() - held @ odds
    if lacking <= 0:
        return odds
    liking = (1 + (losses - losses[before > 0].min()).clip(0, 1e4) / 8) ** -8.0
    return np.asarray(odds + liking * (lacking / (held @ liking)))
