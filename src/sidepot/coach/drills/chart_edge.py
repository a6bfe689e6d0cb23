"""The hands that a chart is learnt by: those a step or two from a hand that is played another way."""

from random import Random

import numpy as np

from sidepot.cards.holdings import Weights

_ROW, _COLUMN = np.divmod(np.arange(169), 13)
_HIGH, _LOW, _SHAPE = np.minimum(_ROW, _COLUMN), np.maximum(_ROW, _COLUMN), np.sign(_ROW - _COLUMN)
# Between two pairs, two suited hands or two offsuit ones: the most ranks by which a card differs.
_STEPS = np.maximum(abs(_HIGH[:, None] - _HIGH), abs(_LOW[:, None] - _LOW))
_IN_LINE = (_HIGH[:, None] == _HIGH) | (_LOW[:, None] == _LOW) | (_HIGH[:, None] - _HIGH == _LOW[:, None] - _LOW)
_NEARNESS = ((_SHAPE[:, None] == _SHAPE) & _IN_LINE) * np.select([_STEPS == 1, _STEPS == 2], [1, 0.25])
_HELD = 0.2  # a hand that comes this way less often is not asked about


def losses_of(strategy: Weights, values: Weights) -> Weights:
    """By hand and action, beside sound play. What is mixed in differs only by the solve's error, and loses nothing."""
    sound = (strategy * values).sum(axis=1, keepdims=True)
    return np.where(strategy > 0, 0, np.maximum(sound - values, 0))


def edge_weights(held: Weights, strategy: Weights, wrong: Weights) -> Weights:
    """By hand: above 0 where playing it as a neighbour is played would be wrong."""
    held = np.where(held >= _HELD * held.max(), held, 0)
    tempted = wrong[:, strategy.argmax(axis=1)] * _NEARNESS * (held > 0)
    return np.asarray(held * tempted.max(axis=1))


def pick_hand(weights: Weights, strategy: Weights, random: Random) -> int:
    """Actions with few hands are asked more than their share, so that no one answer passes."""
    usual = strategy.argmax(axis=1)
    totals = np.bincount(usual, weights)
    evened = weights / np.sqrt(np.where(weights > 0, totals[usual], 1))
    return random.choices(range(len(weights)), evened.tolist())[0]
