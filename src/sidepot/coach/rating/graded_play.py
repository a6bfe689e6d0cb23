"""Several bots in a person's chair at once, each with every holding that it might be dealt.

The opponents' cards and the board are dealt, and the chair's are not. So a deal is a tree: it branches at each action
that any of the bots would take, and bots that have played alike share a turn, and the solve that it needs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from sidepot.bots import Bot, choose
from sidepot.bots.policy import stated_odds
from sidepot.cards.card import mask_of
from sidepot.cards.deck import shuffled
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.rules import Act, Action, Dealer, Hand, Public, Setup, State

_FAINT = 0.15  # of a deal's importance to a bot: a line with less is followed only by lot
_STILL_TO_BET = 10  # big blinds that count with a line's pot, for its later turns


class SharedTurn(NamedTuple):
    public: Public
    moves: dict[Action, Weights]  # by bot and holding: the chance of holding that, coming here and acting so
    lot: float  # from 0 to 1. After the flop a line keeps one lot, since a later solve needs the earlier ones

    def at_stake(self) -> Weights:
        """By bot: the big blinds that it plays for here, times the chance that it does."""
        public = self.public
        pots = [public.pot + max(action.to - public.bets[public.seat], public.to_call) for action in self.moves]
        return np.asarray(np.array(pots) @ np.sum(list(self.moves.values()), axis=2) / public.big_blind)

    def leads_to(self, later: "SharedTurn") -> bool:
        """Is that this very turn, or one further along its line and with its lot?"""
        events = self.public.state.events
        return later.lot == self.lot and later.public.state.events[: len(events)] == events


@dataclass(frozen=True)
class SharedDeal:
    """Over many deals, the chances in its turns are those of real hands. Nobody remembers a hand."""

    bots: Sequence[Bot]
    opponents: Sequence[Bot | None]  # by seat, with None in the chair
    heed: Weights  # by bot: the importance of a big blind at stake. It guides the sampling, and biases nothing
    random: Random

    def turns(self, setup: Setup) -> Iterator[SharedTurn]:
        dealer, reach = Dealer(shuffled(self.random)), np.ones((len(self.bots), len(HOLDINGS)))
        return self._from(dealer, Hand.start(setup), reach, self.random.random())

    def _from(self, dealer: Dealer, hand: Hand, reach: Weights, lot: float) -> Iterator[SharedTurn]:
        hand = dealer.advance(hand)
        while (seat := hand.state.actor) is not None and (opponent := self.opponents[seat]):
            hand = dealer.advance(hand.apply(Act(seat, choose(opponent, hand.view(seat), self.random))))
        if seat is None:
            return
        state, dealt = hand.state, self._dealt(hand, seat)
        if not (moves := self._moves(state, seat, reach * (dealt > 0))):
            return
        yield SharedTurn(Public(state, seat), {action: weights * dealt for action, weights in moves.items()}, lot)
        for action, weights in moves.items():
            after = hand.apply(Act(seat, action))
            stake = after.state.pot / state.setup.rules.min_bet + _STILL_TO_BET
            followed = min(stake * (weights @ dealt * self.heed).max() / _FAINT, 1)
            if action.kind != "fold" and self.random.random() < followed:
                yield from self._from(dealer, after, weights / followed, lot if state.board else self.random.random())

    def _dealt(self, hand: Hand, seat: int) -> Weights:
        """By holding: its chance, given the cards that are out."""
        others = [card for other, hole in enumerate(hand.holes) if other != seat for card in hole]
        free = MASKS & mask_of((*others, *hand.state.board)) == 0
        return np.asarray(free / free.sum())

    def _moves(self, state: State, seat: int, reach: Weights) -> dict[Action, Weights]:
        moves: dict[Action, Weights] = {}
        for nth in np.flatnonzero(reach.any(axis=1)):
            held = np.flatnonzero(reach[nth])
            for action, odds in stated_odds(self.bots[nth], state, seat, HOLDINGS[held]).items():
                if action not in moves:
                    moves[action] = np.zeros_like(reach)
                moves[action][nth, held] = reach[nth, held] * odds
        return moves
