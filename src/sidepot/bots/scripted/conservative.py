import numpy as np
from numpy.typing import NDArray

from sidepot.bots.habits import HOLDEM
from sidepot.bots.scripted.chump import Chump
from sidepot.cards.holdings import HIGH_RANK, LOW_RANK, SUITED, Holdings, index_of
from sidepot.rules import Public

_PLAYABLE = SUITED | (HIGH_RANK - LOW_RANK <= 1)


class Conservative(Chump):
    """Pays to see a flop only with suited, paired or connected cards, and then plays on a whim."""

    games = HOLDEM
    tells = (0.7, 0.1, 0.0, 0.2)

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return np.asarray(_PLAYABLE[index_of(holdings)])

    def whims(self, public: Public, holdings: Holdings) -> NDArray[np.float64]:
        odds = super().whims(public, holdings)
        if public.street == 0 and public.to_call:
            odds[~self.likes(holdings)] = (1.0, 0.0, 0.0)
        return odds
