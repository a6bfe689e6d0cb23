"""A hidden Markov model of a player's gear: their usual one, a wilder one, or a tighter one.

The odds of changing gear differ after a big loss, and are learned for each player by online expectation
maximisation.
"""

import numpy as np

from sidepot.bots.pro.opponent_model.notes import GEARS, Notes
from sidepot.cards.holdings import Weights

USUAL, WILD, TIGHT = range(GEARS)
# What each gear does to the odds of a fold, a call and a raise.
LEANINGS = np.array([(1, 1, 1), (1, 1.4, 4), (1, 0.55, 0.25)])
_SURE = 0.88
_SETTLED = 30  # hands: before this there is no usual gear to leave
# What is expected of a stranger, as counts of changes: after an ordinary hand, and after a big loss.
_PRIOR = np.array(
    [
        [(1000, 2, 1), (3, 400, 0.2), (3, 0.2, 400)],
        [(50, 1, 0.3), (0.2, 50, 0.05), (0.4, 0.5, 50)],
    ]
)


def chances(notes: Notes) -> Weights:
    total = notes["gears"].sum()
    return np.asarray(notes["gears"] / total if total else np.eye(GEARS)[USUAL])


def gear_of(notes: Notes) -> int:
    """The usual one, unless it is sure of a change."""
    now = chances(notes)
    return int(now.argmax()) if now.max() > _SURE else USUAL


def changes(notes: Notes) -> Weights:
    """The odds of moving from each gear to each, after an ordinary hand and after a big loss."""
    counts = _PRIOR + (chances(notes) @ notes["shifts"]).reshape(_PRIOR.shape)
    return np.asarray(counts / counts.sum(axis=2, keepdims=True))


def advance(notes: Notes, likelihood: Weights, stung: bool) -> None:
    """Takes in one hand, given how well each gear explains it."""
    if notes["met"][0] >= _SETTLED:
        after = int(notes["stung"][0] > 0)
        joint = chances(notes)[:, None] * changes(notes)[after]
        came_from = (joint / joint.sum(axis=0)).T  # by gear now, and gear before
        shifts = (came_from @ notes["shifts"]).reshape(GEARS, 2, GEARS, GEARS)
        for gear in range(GEARS):
            shifts[gear, after, :, gear] += came_from[gear]
        now = joint.sum(axis=0) * likelihood
        notes["gears"] = now / now.sum()
        notes["shifts"] = shifts.reshape(GEARS, -1)
    notes["stung"][0] = stung
