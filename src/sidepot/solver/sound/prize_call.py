"""A call of an all-in between two players after the flop, where there are prizes."""

from dataclasses import dataclass

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.icm import prize_equities
from sidepot.solver.sound.heads_up import HeadsUpPoint


def ends_the_betting(round: Round) -> bool:
    """Would a call put either player all-in?"""
    seat = round.queue[0]
    return not round.contested or round.to_call(seat) == round.stacks[seat]


@dataclass(frozen=True, eq=False)
class PrizeCallPoint(HeadsUpPoint):
    """The quick solve counts chips, which tells each holding's equity. ICM then prices a win, a loss and a fold."""

    def _odds(self) -> Weights:
        calls = self.values[:, 1] > 0
        return np.column_stack([~calls, calls]).astype(np.float64)

    def _values(self) -> Weights:
        round, seat = self.round, self.seat
        (rival,) = set(round.live) - {seat}
        called, folded = round.play(CALL).closed(), round.play(FOLD).closed()
        chips = super()._values()[:, 1] * self.terms.big_blind
        equity = (chips + round.stacks[seat] - called.stacks[seat]) / called.pot
        endings = np.array([_paid(called, seat), _paid(called, rival), _paid(folded, rival)])
        win, lose, fold = prize_equities(endings, self.terms.prizes)[:, seat]
        return np.column_stack([np.zeros_like(equity), equity * win + (1 - equity) * lose - fold])


def _paid(round: Round, winner: int) -> list[float]:
    return [float(stack + round.pot * (seat == winner)) for seat, stack in enumerate(round.stacks)]
