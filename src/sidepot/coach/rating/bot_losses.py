"""What bots would lose by a person's rating, without bias, and from few solves.

Dealing is cheap and solving is dear. So every turn is charged a guess: the bot's usual loss for what is at stake there.
A few are drawn by lot and solved, and what the guess missed in those is divided by their odds of being drawn. Guesses
and odds come from earlier deals alone, so poor ones widen the interval and bias nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

import numpy as np

from sidepot.bots import BOTS, DEFAULT_LINEUP, Bot
from sidepot.cards.deck import chance
from sidepot.cards.holdings import Weights
from sidepot.coach.rating.graded_play import SharedDeal, SharedTurn
from sidepot.coach.rating.range_loss import range_loss
from sidepot.coach.rating.rating import GAME
from sidepot.rules import GAMES, Stakes, Table

STACK = 100  # big blinds

_BEFORE_THE_FLOP, _MULTIWAY, _HEADS_UP = range(3)  # kinds of turn
_ODDS = (0.6, 0.45, 0.13)  # of a solve, for each unit of importance. The dearer the kind, the lower they are
_FIRST_STAKES, _FIRST_RATE = 8.0, 0.03  # guesses: big blinds at stake in a deal, in each kind, and the share lost
_FIRST_DEALS = 40  # that those guesses count as
_SLIGHT = 0.25  # big blinds a hand: a loss is wanted to within a share of itself and this


def losses_by_round(
    bots: Sequence[type[Bot]], seed: int, effort: float = 1, lineup: Sequence[str] = DEFAULT_LINEUP, stack: int = STACK
) -> Iterator[Weights]:
    """Endless. By bot: an estimate of the big blinds that it loses a hand, from a deal in each seat.

    One round's may be below zero. `effort` multiplies the odds of a solve.
    """
    players, by_chair = [bot() for bot in bots], [None, *(BOTS[name]() for name in lineup)]
    seats, stakes = len(by_chair), Stakes()
    setup = Table.open(GAMES[GAME], stakes, tuple(map(str, range(seats))), (stack * stakes.big_blind,) * seats).setup()
    tally = _Tally(len(bots), effort)
    for number in count():
        lost = np.zeros(len(bots))
        for seat in range(seats):
            opponents = [by_chair[(other - seat) % seats] for other in range(seats)]
            random = chance(seed, "rating", number, seat)
            lost += tally.add(list(SharedDeal(players, opponents, tally.heed, random).turns(setup)), random)
        yield lost / seats


class _Tally:
    """Its sums are in big blinds, by kind of turn and by bot."""

    def __init__(self, bots: int, effort: float) -> None:
        self._effort, self._deals = effort, _FIRST_DEALS
        self._staked = np.full((len(_ODDS), bots), _FIRST_DEALS * _FIRST_STAKES)
        self._solved = self._staked.copy()  # the same, as the solved turns alone would have it
        self._lost = _FIRST_RATE * self._solved

    @property
    def rates(self) -> Weights:
        """The share of what is at stake that is lost."""
        return np.asarray(np.maximum(self._lost / self._solved, _FIRST_RATE / 10))

    @property
    def heed(self) -> Weights:
        """By bot: such that a deal's importance to it is about 1, or less where it loses little."""
        staked, lost = (sums.sum(axis=0) / self._deals for sums in (self._staked, self.rates * self._staked))
        return np.asarray(lost / (lost + _SLIGHT) / staked)

    def add(self, turns: Sequence[SharedTurn], random: Random) -> Weights:
        """Gives each bot's loss in this deal."""
        rates, heed = self.rates, self.heed
        total = np.zeros(len(heed))
        for turn, odds in zip(turns, _odds_of_a_solve(turns, self._effort * heed), strict=True):
            kind, stake = _kind(turn), turn.at_stake()
            total += (guess := rates[kind] * stake)
            self._staked[kind] += stake
            if turn.lot < odds:
                loss = range_loss(turn, heed, random)
                total += (loss - guess) / odds
                self._solved[kind] += stake / odds
                self._lost[kind] += loss / odds
        self._deals += 1
        return total


def _odds_of_a_solve(turns: Sequence[SharedTurn], heed: Weights) -> list[float]:
    """A turn is solved on the way to a later one with its lot, so its odds are at least as good."""
    own = [min(_ODDS[_kind(turn)] * float(np.linalg.norm(turn.at_stake() * heed)), 1) for turn in turns]
    return [max(odds for later, odds in zip(turns, own, strict=True) if turn.leads_to(later)) for turn in turns]


def _kind(turn: SharedTurn) -> int:
    return _BEFORE_THE_FLOP if not turn.public.board else _MULTIWAY if len(turn.public.live) > 2 else _HEADS_UP
