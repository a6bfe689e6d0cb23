"""A player whose strength picks a row of odds: fold, call, and raises of 1, 2, 5 and 10 big blinds."""

from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.habits import HOLDEM, tidy
from sidepot.cards.card import Cards
from sidepot.cards.holdings import Holdings, index_of
from sidepot.rules import Public
from sidepot.rules.betting import Legal
from sidepot.rules.structures import SPREAD_LIMIT

ROWS, CHOICES = 5, 2 + len(SPREAD_LIMIT.steps)

_LIKED_FROM = 2  # the row
_EACH = np.eye(CHOICES)


class BayesianPlayer(Character):
    games = HOLDEM

    # Cuts strength at the published thresholds, where nearly every hand is in the first row, and not by percentile.
    published: ClassVar[bool] = False

    def odds(self) -> NDArray[np.float64]:
        """By row and choice."""
        raise NotImplementedError

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        actions, becomes = menu(public)
        return actions, (self.odds() @ becomes).take(self.rows(holdings, public.board), axis=0)

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return _rows((), False).take(index_of(holdings)) >= _LIKED_FROM

    def rows(self, holdings: Holdings, board: Cards) -> NDArray[np.uint8]:
        return _rows(board, self.published).take(index_of(holdings))


def menu(public: Public) -> Policy:
    """The legal actions, and a row for each choice that marks the action it becomes."""
    return _menu(public.legal, public.state.round.price, public.big_blind)


@lru_cache(maxsize=4096)
def _menu(legal: Legal, price: int, unit: int) -> Policy:
    actions, becomes = tidy(legal, _EACH, [legal.raise_near(price + step * unit) for step in SPREAD_LIMIT.steps])
    return tuple(actions), becomes


@lru_cache(maxsize=256)
def _rows(board: Cards, published: bool) -> NDArray[np.uint8]:
    from sidepot.bots.bayesian.strength import rows  # brings in Numba, which other bots' first deal need not wait for

    return rows(board, published)
