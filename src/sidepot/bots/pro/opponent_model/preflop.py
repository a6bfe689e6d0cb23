"""How a player is believed to play before a hold'em flop: by the charts, and away from them as far as the notes say."""

import numpy as np

from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.charts import Charted
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.spots import size_class
from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.solver.preflop.lookup.estimate import best_first
from sidepot.solver.preflop.matchups import COMBOS


def believed_odds(chart: Charted, model: Model, weights: Weights) -> Weights:
    """By hand, for a player with this range: the odds of a fold, a call and a raise."""
    if not model.acquaintance:
        return chart.odds
    fold, _, raising = _shares(chart, model)
    raises = stretched(chart.odds[2], weights, raising, model.bluffing(chart.spot))
    going = np.maximum(stretched(1 - chart.odds[0], weights, 1 - fold), raises)
    return np.stack([1 - going, going - raises, raises])


def believed_likelihood(chart: Charted, model: Model, weights: Weights, action: Action) -> Weights:
    """By hand: the odds of a call, or of a raise of this size."""
    sound = chart.likelihood(action)
    if not model.acquaintance:
        return sound
    if action.kind == "call":
        known = model.acquaintance
        return np.asarray(known * believed_odds(chart, model, weights)[1] + (1 - known) ** 2 * sound)
    held = chart.point.ranges[chart.point.seat] * COMBOS
    share = float(sound @ held / held.sum())
    raising = _shares(chart, model)[2] + max(share - chart.shares[2], 0)
    smallest = next((each for each in chart.point.actions if each.kind == "raise"), action)
    size, usual = (size_class(chart.point.round, 0, each.to) for each in (action, smallest))
    as_large = model.as_large_early(size, usual, share / max(chart.shares[2], share))
    return stretched(sound, weights, max(raising * as_large, share / 4), model.bluffing(chart.spot))


def stretched(odds: Weights, weights: Weights, share: float, bluffing: float = 0.0) -> Weights:
    """These odds, made to take this share of a range: the best other hands join in, or the worst drop out."""
    order = best_first()
    held = (weights * COMBOS)[order]
    taken, moved = odds[order], np.empty(len(order))
    now = float(held @ taken / held.sum())
    if share > now:
        joining = banded(held * (1 - taken), 0.0, min((share - now) / (1 - now + 1e-9), 1.0), bluffing)[2]
        moved[order] = taken + (1 - taken) * joining
    else:
        moved[order] = taken * banded(held * taken, 0.0, share / (now + 1e-12), 0.0)[2]
    return moved


def _shares(chart: Charted, model: Model) -> list[float]:
    """Of folds, calls and raises: sound play's, and what the player does more or less than is expected."""
    fold, _, raising = np.maximum(chart.shares + model.odds(chart.spot) - chart.spot.odds, chart.shares / 20).tolist()
    fold = min(fold, 0.99)
    raising = min(raising, 1 - fold)
    return [fold, 1 - fold - raising, raising]
