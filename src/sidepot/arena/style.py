"""How each bot in a match played: the usual statistics, results by seat, and its costliest hands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidepot.history.phh import write_hand
from sidepot.rules import Hand, State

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


def count_habits(state: State) -> list[Counter[str]]:
    """For each seat of a finished hand, the counts behind the usual statistics."""
    habits: list[Counter[str]] = [Counter(hands=1) for _ in state.stacks]
    setup, raises, out_early, last_bet_on = state.setup, 0, set(), 0
    for street, seat, action in state.history:
        own = habits[seat]
        if action.answers != "bet":
            continue
        if street:
            own["later actions"] += 1
            own["later raises"] += action.kind == "raise"
            if street == last_bet_on:
                own["later bets faced"] += 1
                own["later folds"] += action.kind == "fold"
            if action.kind == "raise":
                last_bet_on = street
            continue
        if action.kind == "fold":
            out_early.add(seat)
        elif action.kind == "raise" or raises or setup.blinds[seat] < max(setup.blinds):
            own["entered"] = 1
        if raises == 1:
            own["could re-raise"], own["re-raised"] = 1, int(action.kind == "raise")
        if action.kind == "raise":
            own["raised"], raises = 1, raises + 1
    winners = {seat for award in state.awards for seat, _ in award.shares}
    for seat, own in enumerate(habits):
        own["saw second street"] = int(state.street > 0 and seat not in out_early)
        own["showdowns"] = int(len(state.live) > 1 and seat in state.live)
        own["showdowns won"] = int(own["showdowns"] and seat in winners)
    return habits
