"""One hand's result with luck taken out, and control variates for the luck that is left.

- An all-in is paid by equity.
- Where a bot mixes, the hand is also played out along the actions that it did not draw, with the same cards, and the
  lines are averaged by their stated odds. That needs every bot to be pure. Otherwise those that are not are imagined to
  call down, and the difference that the draw made is one more variate.
- Each deal of cards gives variates whose mean is zero. `scoring` learns how much each is worth.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.aivat.samples import FEATURES, DealSamples, card_variates, shares
from sidepot.arena.referee import Referee, Turn, defines
from sidepot.bots import Bot
from sidepot.bots.bot import fitted
from sidepot.bots.turn import drawn_from
from sidepot.cards.card import Cards
from sidepot.rules import Act, Action, Dealer, Hand, State
from sidepot.rules.games import Phase

STREETS = 4
_SCALES = 3  # each variate of the cards counts by itself, by the pot, and by the room left to bet
CARD_VARIATES = STREETS * _SCALES * FEATURES
VARIATES = CARD_VARIATES + STREETS

# A line is split only while it is likely enough, and its share of the pot (in big blinds) is worth the work.
_LEAST_REACH = 1 / 24
_LEAST_SLOW_REACH = 0.6  # where a bot is slow enough to have a stand-in, more hands are worth more than more lines
_LEAST_STAKE = 1.5

Numbers = NDArray[np.float64]


class DealLuck:
    """What the seatings of one deck share."""

    def __init__(self, deck: Cards, samples: DealSamples) -> None:
        self.dealer = Dealer(deck)
        self.variates = cache(lambda street, live: card_variates(samples, street, _bits(live)))
        self.equity = cache(lambda street, seats: shares(samples, street, _bits(seats)).mean(axis=1))


def _bits(seats: tuple[int, ...]) -> int:
    return sum(1 << seat for seat in seats)


class Luck:
    """For one hand that has been played. Every figure is by seat, in big blinds."""

    def __init__(
        self, deal: DealLuck, hand: Hand, turns: Sequence[Turn], bots: Sequence[Bot], referee: Referee, random: Random
    ) -> None:
        self._deal = deal
        self._bots = bots
        self._referee = referee
        self._random = random
        setup = hand.state.setup
        self._all_pure = all(bot.pure for bot in bots)
        slow = any(defines(type(bot), "stand_in") for bot in bots)
        self._least_reach = _LEAST_SLOW_REACH if slow else _LEAST_REACH
        self._start = np.array(setup.stacks)
        self._big_blind = setup.rules.min_bet
        self._deals = {(0, tuple(range(len(bots)))): np.eye(_SCALES)[0]}  # the scales of each deal of cards
        self.variates = np.zeros((len(bots), VARIATES))
        self.all_in = np.zeros(len(bots))
        self.lines = self._walk(Hand.start(setup), 1.0, iter(turns))
        by_street = self.variates[:, :CARD_VARIATES].reshape(len(bots), STREETS, _SCALES, FEATURES)
        for (street, live), scales in self._deals.items():
            by_street[:, street] += scales[:, None] * deal.variates(street, live)[:, None]

    def _walk(self, hand: Hand, reach: float, real: Iterator[Turn] | None = None) -> Numbers:
        """The mean result from here on. `real` has the turns to come, on the line that was really played."""
        while (seat := (state := hand.state).actor) is None:
            if state.over or (state.phase is Phase.BOARD and not state.round.contested):
                result = self._result(state)
                if real:
                    self.all_in = result
                return result
            if state.phase is Phase.BOARD and (real or self._all_pure):
                self._note_deal(state, reach)
            hand = hand.apply(self._deal.dealer.next_event(hand))

        odds, taken = next(real) if real else self._imagine(hand, seat)
        stake = reach * state.pot / self._big_blind
        if len(odds) == 1 or state.phase is not Phase.BET or reach < self._least_reach or stake < _LEAST_STAKE:
            return self._walk(hand.apply(Act(seat, taken)), reach, real)
        if real and not self._all_pure:
            values = {action: self._walk(hand.apply(Act(seat, action)), 0.25 * odds[action]) for action in odds}
            expected = sum(odds[action] * values[action] for action in odds)
            self.variates[:, CARD_VARIATES + state.street] += values[taken] - expected
            return self._walk(hand.apply(Act(seat, taken)), reach, real)
        mean = np.zeros(len(self._bots))
        for action, chance in odds.items():
            after = hand.apply(Act(seat, action))
            mean += chance * self._walk(after, reach * chance, real if action == taken else None)
        return mean

    def _imagine(self, hand: Hand, seat: int) -> Turn:
        bot = self._bots[seat]
        odds = self._referee.ask(bot, hand, seat) if bot.pure else fitted(Action.call(), hand.view(seat))
        return Turn(odds, drawn_from(odds, self._random))

    def _note_deal(self, state: State, reach: float) -> None:
        pot = state.pot / self._big_blind
        behind = 2 * max(state.stacks) / self._big_blind
        key = state.street, state.live
        self._deals[key] = self._deals.get(key, 0) + reach * np.array([1, pot, (pot * behind) ** 0.5])

    def _result(self, state: State) -> Numbers:
        chips = np.array(state.stacks, np.float64)
        if not state.over:
            for pot in state.pots:
                chips += pot.chips * self._deal.equity(state.street, pot.seats)
        return np.asarray((chips - self._start) / self._big_blind, np.float64)
