"""A real action as the charts see it: a fold, a call, or somewhere between their usual raise and all-in."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack, pot_within
from sidepot.solver.core.point import COMMITTED

FOLDS, CALLS, RAISES, SHOVES = MOVES = range(4)
UNLIMITED = 1e99  # a stack that no raise comes near
_FADING, _FADED = 0.25, 2  # over this last part of the way to `COMMITTED`, a raise loses so many widths
_WIDTH = 0.05  # of the pot after a call: an action that gains so much on another takes half of a hand from it


class LineStep(NamedTuple):
    """A call or a raise."""

    seat: int
    to: int = 0  # of a raise
    usual: int = 0  # what sound play raises to there, short of all-in. 0 where it doesn't


def usual_of(round: Round, menu: Sequence[Action]) -> int:
    """The total of the raise that is not all-in, or 0."""
    most = math.inf if round.rules.game.structure.limited else COMMITTED * effective_stack(round)
    return next((action.to for action in menu if 0 < action.to <= most), 0)


def shoving(to: int, usual: int, stack: float) -> float:
    """From 0 for the usual raise or less, to 1 for all-in."""
    if not 0 < usual <= COMMITTED * stack:
        return 1.0
    return min(max(math.log(to / usual) / math.log(stack / usual), 0), 1) ** 2


def fading(round: Round, actions: Sequence[Action], usual: int) -> Weights:
    """A column of widths. The usual raise leaves the menu once it commits the stack, so its odds fade before that."""
    near = (usual / (COMMITTED * stack_of(round)) - 1) / _FADING + 1
    return np.array([[_FADED * max(near, 0) * (0 < action.to == usual)] for action in actions])


def stack_of(round: Round) -> float:
    """The effective stack, for the size of a raise. In a limit game no raise is a shove."""
    return UNLIMITED if round.rules.game.structure.limited else effective_stack(round)


def scales(round: Round, actions: Sequence[Action]) -> Weights:
    """A column of big blinds: what an error in each action's value grows with."""
    pot, stack = _pot(round), effective_stack(round)
    called = [pot + 2 * max(min(action.to, stack) - round.price, 0) for action in actions]
    return np.asarray(np.sqrt(pot * np.array(called, float))[:, None] / round.rules.min_bet)


def width(round: Round) -> float:
    """In big blinds. Odds move with values over this width, so that a slightly larger bet flips no answer."""
    return _WIDTH * _pot(round) / round.rules.min_bet


def _pot(round: Round) -> int:
    """After a call, without the chips that the seat can't match."""
    seat = round.queue[0]
    level = round.bets[seat] + round.to_call(seat)
    return max(pot_within(round, level) + round.to_call(seat), 1)
