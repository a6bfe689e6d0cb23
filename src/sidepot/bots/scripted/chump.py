import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.habits import tidy
from sidepot.cards.holdings import Holdings
from sidepot.rules import Action, Public


class Chump(Character):
    """Never looks at its cards: calls most bets, and raises the minimum on a whim."""

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        return tidy(public, self.whims(public, holdings), [public.raise_near(0)])

    def draw(self, public: Public, holdings: Holdings) -> Policy:
        return [Action.discard_mask(mask) for mask in range(32)], np.full((len(holdings), 32), 1 / 32)

    def whims(self, public: Public, holdings: Holdings) -> NDArray[np.float64]:
        """The odds of folding, calling and raising."""
        can_raise = public.legal.can_raise and public.stacks[public.seat] - public.to_call >= public.big_blind
        if public.to_call:
            odds = (0.0, 0.7, 0.3) if can_raise else (0.3, 0.7, 0.0)
        else:
            odds = (0.0, 0.5, 0.5) if can_raise else (0.0, 1.0, 0.0)
        return np.full((len(holdings), 3), odds)
