"""Opponents simple enough to work out by hand, and positions to meet them in."""

import numpy as np

from sidepot import Action, Bot, Range
from sidepot.cards.holdings import index_of
from tests.kit import deal


class Caller(Bot):
    pure = True

    def policy(self, public, holdings):
        return [Action.call() if public.kind == "bet" else Action.discard()], np.ones((len(holdings), 1))


def scripted(plays="random", bets=None, calls="random"):
    """Pays before the flop with `plays`. On the river it bets the pot with `bets`, and calls with `calls`."""

    class Scripted(Bot):
        pure = True

        def policy(self, public, holdings):
            usual, rare, hands = Action.call(), Action.fold(), plays if public.street == 0 else "random"
            if public.street == 3:
                usual, rare, hands = (usual, rare, calls) if public.to_call else (public.raise_by_pot(1), usual, bets)
            odds = Range.parse(hands).weights[index_of(holdings)] if hands else np.zeros(len(holdings))
            return [usual, rare], np.column_stack([odds, 1 - odds])

    return Scripted()


def heads_up(hole, board, betting, game="nlhe", stacks=(1000, 1000), **table):
    """The viewer is the big blind."""
    return deal(game, stacks=stacks, holes=[hole], board=board, **table).play(betting)


def six_handed(hole, betting, board=""):
    seat = deal("nlhe", stacks=(1000,) * 6).play(betting).actor
    return deal("nlhe", stacks=(1000,) * 6, holes=[""] * seat + [hole], board=board).play(betting).view


def values(advice):
    return {str(choice.action): choice.ev_bb for choice in advice.choices}


def choice_of(advice, action):
    return next(choice for choice in advice.choices if str(choice.action) == action)
