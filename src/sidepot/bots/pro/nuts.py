"""A hold'em hand that nothing beats is never folded, whatever its bucket does, and whatever the ranges have come to."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sidepot.bots.pro.buckets.texture import Flags
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import HIGH_RANK, LOW_RANK, MASKS, Holdings, Weights, index_of
from sidepot.cards.ranking import Ranking
from sidepot.cards.showdown import showdown_table
from sidepot.rules import Action, Public, State
from sidepot.rules.action import CALL, FOLD
from sidepot.solver.prizes import call_price

_ACES = (HIGH_RANK == 12) & (LOW_RANK == 12)
_BLOCKED = 100  # the most holdings that share a card with another
_STEEP = 0.6  # a price


def keeping_the_nuts(state: State, holdings: Holdings, actions: Sequence[Action], odds: Weights) -> Weights:
    """`odds` are by holding and action, and are changed in place."""
    if state.game.hole_cards != 2 or FOLD not in actions or _outdraws_cost_too_much(state):
        return odds
    nuts = (_nuts(state.game.ranking, mask_of(state.board)) if state.board else _ACES)[index_of(holdings)]
    fold, other = actions.index(FOLD), actions.index(CALL) if CALL in actions else -1
    odds[nuts, other] += odds[nuts, fold]
    odds[nuts, fold] = 0
    return odds


def _outdraws_cost_too_much(state: State) -> bool:
    """As on a satellite's bubble, where even aces are a fold."""
    to_come = bool(state.setup.prizes) and len(state.board) < 5
    return to_come and call_price(Public(state, state.round.queue[0])) > _STEEP


@lru_cache(maxsize=128)
def _nuts(ranking: Ranking, board: int) -> Flags:
    """By holding: do its own cards rule out every better one?"""
    possible = np.flatnonzero(MASKS & board == 0)
    values = showdown_table(ranking, MASKS[possible], np.array([board]), 2 + board.bit_count())[0]
    best = np.argsort(-values)[: _BLOCKED + 1]
    near = np.flatnonzero(values >= values[best[-1]])
    beaten = (values[best] > values[near, None]) & (MASKS[possible[best]] & MASKS[possible[near], None] == 0)
    nuts = np.zeros(len(MASKS), bool)
    nuts[possible[near]] = ~beaten.any(axis=1)
    return nuts
