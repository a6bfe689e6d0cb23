import numpy as np
from numpy.typing import NDArray

from sidepot.bots.chump import Chump
from sidepot.cards.holdings import HIGH_RANK, LOW_RANK, SUITED, Holdings, index_of
from sidepot.rules import Public

_PLAYABLE = SUITED | (HIGH_RANK - LOW_RANK <= 1)


class Conservative(Chump):
    """Pays to see a flop only with suited, paired or connected cards, and then plays on a whim."""

    games = ("nlhe", "lhe")

    def whims(self, public: Public, holdings: Holdings) -> NDArray[np.float64]:
        odds = super().whims(public, holdings)
        if public.street == 0 and public.to_call:
            odds[~_PLAYABLE[index_of(holdings)]] = (1.0, 0.0, 0.0)
        return odds
