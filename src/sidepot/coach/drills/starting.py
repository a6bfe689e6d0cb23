"""The drill on starting hands. Before the flop the coach's error hides most mistakes, so Pro is the judge."""

from random import Random

import numpy as np

from sidepot.bots import Bot
from sidepot.bots.pro import Likeness, Pro
from sidepot.cards.card import high_to_low, with_symbol
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, INDEX, LOW_RANK, SUITED, Weights
from sidepot.coach.drills.dealing import turns
from sidepot.coach.drills.puzzle import Puzzle
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.phrases import listed, percent
from sidepot.rules import View

_KINDS = ("fold", "call", "raise")
_TABLE = ("pro",) * 5  # at a table with a bot that pays off anything, junk is worth playing
_CLEAR = 0.9
_PAIRED = HIGH_RANK == LOW_RANK


def starting_hand(random: Random) -> Puzzle:
    """Pro and its model of a sound stranger must agree, so that no close choice is marked wrong."""
    right = random.choices(range(len(_KINDS)), (2, 1, 2))[0]  # most hands that are dealt are plain folds
    for hand, seat, bots in turns(_TABLE, random, last_street=0):
        view = hand.view(seat)
        if not view.to_call or not view.legal.can_raise or any(actor == seat for _, actor, _ in view.history):
            continue
        odds, own = _by_kind(Pro(), view), INDEX[view.hole]
        if odds[right, own] > _CLEAR and _by_kind(Likeness(), view)[right, own] > _CLEAR:
            spot = DrillSpot.of(view, bots)
            break
    answers = tuple(kind.capitalize() for kind in _KINDS)
    return Puzzle(spot, "What does a sound player do?", answers, right, _why(view, odds, right))


def _by_kind(bot: Bot, view: View) -> Weights:
    actions, odds = bot.policy(view.public, HOLDINGS)
    return np.array([odds[:, [action.kind == kind for action in actions]].sum(axis=1) for kind in _KINDS])


def _why(view: View, odds: Weights, right: int) -> str:
    from sidepot.cards.starting_hands import starting_equity

    shares = [f"{kind}s {percent(share)}" for kind, share in zip(_KINDS, odds.mean(axis=1), strict=True) if share]
    played = [np.flatnonzero(sort & (odds[0] < 1 - _CLEAR)) for sort in (_PAIRED, SUITED, ~_PAIRED & ~SUITED)]
    weakest = [CELL_NAMES[CELL[hands[starting_equity()[hands].argmin()]]] for hands in played if len(hands)]
    return (
        f"A sound player {_KINDS[right]}s {' '.join(map(with_symbol, high_to_low(view.hole)))} here. "
        f"Of all hands, Pro {listed(shares)} in this spot. It plays hands as weak as {listed(weakest)} "
        "(s is suited, and o offsuit)."
    )
