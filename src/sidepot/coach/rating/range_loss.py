"""What the coach's grades would add up to at one turn, over whole ranges, for little more than its solve.

Grading every holding would take far longer than solving. So the gist of a grade is worked out for all of them at once,
and a sample is really graded to put the gist right. The mean is that of the grades, however rough the gist is.
"""

from random import Random

import numpy as np

from sidepot.cards.card import DECK
from sidepot.cards.holdings import HOLDINGS, Weights
from sidepot.coach.grades import grade
from sidepot.coach.rating.graded_play import SharedTurn
from sidepot.coach.rating.rating import rated_loss
from sidepot.coach.verdict.measure import error_step, step_for_a_fold
from sidepot.rules import Action, Public, View
from sidepot.solver.sound.hand import by_holding, sound_point

_GRADED = 8  # holdings


def range_loss(turn: SharedTurn, heed: Weights, random: Random) -> Weights:
    """By bot: an estimate of the big blinds that it loses here, times the chance that it comes here."""
    public, actions, moves = turn.public, list(turn.moves), np.array(list(turn.moves.values()))
    gist = np.array([_gist(public, action) for action in actions])
    losses, weights = gist.copy(), heed @ moves  # by action and holding
    expected = _GRADED * weights / weights.sum()
    evenly_spaced = np.searchsorted(expected.cumsum(), np.arange(_GRADED) + random.random())
    for nth, held in zip(*np.unravel_index(evenly_spaced, gist.shape), strict=True):
        view = View(public.state, public.seat, tuple(DECK[card] for card in HOLDINGS[held]))
        graded = rated_loss(grade(view, [None] * len(public.stacks), actions[nth]))
        losses[nth, held] += (graded - gist[nth, held]) / expected[nth, held]
    return np.asarray(np.einsum("abh,ah->b", moves, losses))


def _gist(public: Public, action: Action) -> Weights:
    """By holding: the loss, where it is large enough to be an error. A bet counts as the nearest on offer."""
    point = sound_point(public.state)
    if not any(each.kind == action.kind for each in point.actions):
        point = point.including(action, beside=True)
    alike = [nth for nth, each in enumerate(point.actions) if each.kind == action.kind]
    nearest = min(alike, key=lambda nth: abs(point.actions[nth].to - action.to))
    worth = (point.strategy * point.values).sum(axis=1)
    loss, view = worth - point.values[:, nearest], View(public.state, public.seat, ())
    step = error_step(view) + worth * (error_step(view, 1) - error_step(view))
    step = np.where(worth > 0, step, step_for_a_fold(view))
    return by_holding(np.where((loss >= step) & (point.strategy[:, nearest] == 0), loss, 0))
