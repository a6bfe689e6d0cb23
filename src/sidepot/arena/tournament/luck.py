"""The luck of a tournament's all-ins, in prize money by ICM. Its mean is zero, whether or not ICM is true."""

import numpy as np

from sidepot.cards.card import mask_of
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Weights
from sidepot.cards.showdown import HandValues, pot_shares, showdown_table
from sidepot.rules import Hand, State
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.payoffs import worth_of
from sidepot.stats.winnings import all_in_state

_RUNOUTS = 256


def all_in_luck(hand: Hand, random: np.random.Generator) -> Weights:
    """By seat: what the real board paid, less the mean of fresh ones."""
    end = hand.state
    if len(end.live) < 2 or (all_in := all_in_state(end)) is None:
        return np.zeros(len(end.stacks))
    holes, shared = np.array([mask_of(hole) for hole in hand.holes]), mask_of(all_in.board)
    deck = BIT[:52][BIT[:52] & (holes.sum() | shared) == 0]
    runouts = random.permuted(np.tile(deck, (_RUNOUTS, 1)), axis=1)[:, : len(end.board) - len(all_in.board)]
    boards = np.append(mask_of(end.board), runouts.sum(axis=1) | shared)
    values = showdown_table(end.game.ranking, holes, boards, end.game.hole_cards + len(end.board))
    worths = prize_worths(all_in, stacks_after(all_in, values.T))
    return np.asarray(worths[0] - worths[1:].mean(axis=0))


def stacks_after(state: State, values: HandValues) -> Weights:
    """By deal and seat, if nobody bets again. `values` are the hands' at a showdown, by seat and deal."""
    stacks, values = np.tile(np.array(state.stacks, float), (values.shape[1], 1)), np.ascontiguousarray(values)
    for pot in () if state.over else state.pots:
        stacks += pot.chips * pot_shares(values, sum(1 << seat for seat in pot.seats)).T
    return stacks


def prize_worths(state: State, stacks: Weights) -> Weights:
    """By row of the hand's final stacks and seat, in the prizes' unit."""
    terms = Terms(state.setup, prizes=state.setup.prizes, field=state.setup.field)
    return worth_of(terms, stacks) * terms.big_blind_worth
