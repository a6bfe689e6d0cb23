"""A bot that plays by a genome."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.evolved.betting_inputs import situation, sizes
from sidepot.bots.evolved.card_inputs import senses, starting_rank
from sidepot.bots.evolved.network import Genome, action_odds
from sidepot.bots.habits import HOLDEM, tidy
from sidepot.cards.holdings import Holdings, index_of
from sidepot.rules import Public


class Agent(Character):
    games = HOLDEM

    genome: ClassVar[Genome]

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        odds = action_odds(self.genome, situation(public), senses(public.board)[index_of(holdings)])
        return tidy(public, odds, sizes(public))

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return starting_rank()[index_of(holdings)] > 2 / 3
