"""A call of an all-in between two players after the flop, where there are prizes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sidepot.cards.card import Cards
from sidepot.cards.equity.ties import wins_and_ties
from sidepot.cards.holdings import Weights
from sidepot.rules.action import CALL, FOLD, Action
from sidepot.rules.betting import Round
from sidepot.solver.core.point import Point
from sidepot.solver.prizes import ending_for

_CLOSE = 0.01  # in the chance of winning


def is_the_last_call(round: Round) -> bool:
    """Are there two players, and would a call put either all-in?"""
    seat = round.queue[0]
    to_call = round.to_call(seat)
    return len(round.live) == 2 and to_call > 0 and (not round.contested or to_call == round.stacks[seat])


@dataclass(frozen=True, eq=False)
class PrizeCallPoint(Point):
    """Each holding's wins and ties against the bettor's range, priced by ICM."""

    board: Cards
    rougher: Point  # the same decision in the street's solve

    def _menu(self) -> list[Action]:
        return [FOLD, CALL]

    def _odds(self) -> Weights:
        """Close calls are made as often as in the solve, so that a slight risk does not fold every bluff-catcher."""
        called, gains = ending_for(self.terms, self.round.play(CALL), self.seat), self.values[:, 1]
        close = abs(gains) <= _CLOSE * (called.winning - called.losing)
        calls = np.where(close, self.rougher.strategy[:, 1], gains > 0)
        return np.column_stack([1 - calls, calls])

    def _values(self) -> Weights:
        (rival,) = set(self.round.live) - {self.seat}
        folded, called = (ending_for(self.terms, self.round.play(action), self.seat) for action in (FOLD, CALL))
        wins, ties = wins_and_ties(self.ranges[rival], self.board)
        worth = called.losing + (wins + ties / 2) * (called.winning - called.losing) + ties * called.tying
        return np.column_stack([np.zeros_like(worth), worth - folded.losing])

    def _after(self, nth: int, round: Round, ranges: Weights) -> Self:
        return replace(self, round=round, ranges=ranges)

    def _after_fold(self) -> Self:
        return replace(self, round=self.round.play(FOLD))
