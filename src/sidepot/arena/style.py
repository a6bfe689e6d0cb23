"""How each bot in a match played: the usual statistics, results by seat, and its costliest hands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidepot.history.phh import write_hand
from sidepot.rules import Hand, State

COSTLIEST = 5


class Statistic(NamedTuple):
    title: str
    meaning: str
    counted: str
    out_of: str

    def share(self, counts: Counter[str]) -> float | None:
        return counts[self.counted] / counts[self.out_of] if counts[self.out_of] else None


STATISTICS = (
    Statistic("Plays the hand", "Chooses to put chips in during the first round (VPIP)", "entered", "hands"),
    Statistic("Raises early", "Bets or raises in the first round (PFR)", "raised", "hands"),
    Statistic("Re-raises", "Answers the first raise with another (3-bet)", "re-raised", "could re-raise"),
    Statistic("Attacks later", "Later actions that are bets or raises", "later raises", "later actions"),
    Statistic("Gives up", "Folds to a bet after the first round", "later folds", "later bets faced"),
    Statistic(
        "Goes to showdown", "Once past the first round, stays to the end (WTSD)", "showdowns", "saw second street"
    ),
    Statistic("Wins at showdown", "Takes or shares a pot when cards are compared", "showdowns won", "showdowns"),
)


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
    posted = [blind + (setup.posts[seat] if setup.posts else 0) for seat, blind in enumerate(setup.blinds)]
    opener = None  # the last to raise in the first round
    for street, seat, action in state.history:
        own = habits[seat]
        if action.answers != "bet":
            continue
        if street:
            own["later actions"] += 1
            own["later raises"] += action.kind == "raise"
            if street == 1 and seat == opener and not last_bet_on:
                own["could continue"], own["continued"] = 1, int(action.kind == "raise")
            if street == last_bet_on:
                own["later bets faced"] += 1
                own["later folds"] += action.kind == "fold"
            if action.kind == "raise":
                last_bet_on = street
            continue
        if action.kind == "fold":
            out_early.add(seat)
        elif action.kind == "raise" or raises or posted[seat] < max(setup.blinds):
            own["entered"] = 1
        if raises == 1:
            own["could re-raise"], own["re-raised"] = 1, int(action.kind == "raise")
        if action.kind == "raise":
            own["raised"], raises, opener = 1, raises + 1, seat
    winners = {seat for award in state.awards for seat, _ in award.shares}
    for seat, own in enumerate(habits):
        own["saw second street"] = int(state.street > 0 and seat not in out_early)
        own["showdowns"] = int(len(state.live) > 1 and seat in state.live)
        own["showdowns won"] = int(own["showdowns"] and seat in winners)
    return habits
