"""How each bot in a match played: the usual statistics, results by seat, and its costliest hands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidepot.history.phh.codec import write_hand
from sidepot.rules import Hand
from sidepot.stats.hud import count_habits

COSTLIEST = 5


class Loss(NamedTuple):
    big_blinds: float  # below zero
    number: int  # of the hand in the match
    seat: int
    phh: str


class Styles:
    """Each list is by bot."""

    def __init__(self, bots: int) -> None:
        self.counts: list[Counter[str]] = [Counter() for _ in range(bots)]
        self.by_seat = np.zeros((bots, bots, 3))  # by bot and seat: hands, big blinds won, and the sum of their squares
        self.costliest: list[list[Loss]] = [[] for _ in range(bots)]

    def add(self, hand: Hand, order: Sequence[int], number: int) -> None:
        """`order` has the bot in each seat."""
        state = hand.state
        for seat, (bot, habits) in enumerate(zip(order, count_habits(state), strict=True)):
            won = (state.stacks[seat] - state.setup.stacks[seat]) / state.setup.rules.min_bet
            self.counts[bot].update(habits)
            self.by_seat[bot, seat] += 1, won, won * won
            worst = self.costliest[bot]
            if won < (worst[-1].big_blinds if len(worst) == COSTLIEST else 0):
                self.costliest[bot] = sorted([*worst, Loss(won, number, seat, write_hand(hand))])[:COSTLIEST]

    def merge(self, other: "Styles") -> None:
        self.by_seat += other.by_seat
        for bot, counts in enumerate(self.counts):
            counts.update(other.counts[bot])
            self.costliest[bot] = sorted(self.costliest[bot] + other.costliest[bot])[:COSTLIEST]
