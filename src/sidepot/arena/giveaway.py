"""What sound play wins from a hold'em bot, added up decision by decision.

The bot sits among sound players. At each of its turns, sound play values every action for every holding. What the bot's
odds fall short of sound play's own, over all the holdings that it would have there, is what it gives away. Over a hand
that sums to its loss, as far as the values are right. It needs far fewer hands than a match.
"""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from sidepot.bots import Bot, choose
from sidepot.bots.nash import NashFast
from sidepot.bots.policy import stated_odds
from sidepot.bots.turn import drawn_from
from sidepot.cards.card import mask_of
from sidepot.cards.deck import chance, shuffled
from sidepot.cards.holdings import HOLDINGS, INDEX, MASKS, Weights
from sidepot.ranges.weighted import Odds
from sidepot.rules import Act, Action, Dealer, Game, Hand, Stakes, State, Table
from sidepot.solver.sound.hand import by_holding, sound_point

STACK = 100  # big blinds


class Giveaway(NamedTuple):
    """Of one hand."""

    big_blinds: float
    pots: float  # the same, with each decision's loss as a share of the pot that it was made for
    entered: float  # the share of its holdings with which the bot put in chips of its own accord before the flop


def giveaways(bot: type[Bot], game: Game, seats: int, seed: int) -> Iterator[Giveaway]:
    """Endless. The bot takes each seat in turn, and meets the others afresh in every hand, so it learns nothing."""
    stakes = Stakes()
    setup = Table.open(game, stakes, tuple(map(str, range(seats))), (STACK * stakes.big_blind,) * seats).setup()
    for number in count():
        yield _giveaway(bot(), number % seats, Hand.start(setup), chance(seed, "giveaway", number))


def shortfalls(state: State, odds: Odds) -> Weights:
    """By holding: the big blinds by which these odds do worse than sound play's, for the seat to act."""
    point = sound_point(state, cheap=True)
    short = by_holding((point.strategy * point.values).sum(axis=1)).astype(np.float64)
    for action, column in odds.items():
        offering = point.including(action)
        short -= column * by_holding(offering.values[:, offering.index(action)])
    return short


def _giveaway(bot: Bot, seat: int, hand: Hand, random: Random) -> Giveaway:
    dealer, sound = Dealer(shuffled(random)), NashFast()
    hand = dealer.advance(hand)
    bot.start_hand(hand.view(seat))
    held, paid = np.ones(len(HOLDINGS)), False
    lost = pots = entered = 0.0
    while (actor := hand.state.actor) is not None and seat in hand.state.live:
        view = hand.view(actor)
        if actor == seat:
            odds = stated_odds(bot, hand.state, seat, HOLDINGS)
            held *= MASKS & mask_of(view.board) == 0
            held /= held.sum()
            short = float(held @ shortfalls(hand.state, odds))
            lost += short
            pots += short * view.big_blind / (view.pot + view.to_call)
            paying = [action for action in odds if action.to or (action == Action.call() and view.to_call)]
            if not view.board and not paid:
                entered += sum(float(held @ odds[action]) for action in paying)
            action = drawn_from({action: column[INDEX[view.hole]] for action, column in odds.items()}, random)
            held, paid = held * odds[action], paid or action in paying
        else:
            action = choose(sound, view, random)
        hand = dealer.advance(hand.apply(Act(actor, action)))
    return Giveaway(lost, pots, entered)
