"""Plain hands between bots that keep their memory: no duplicate deals, and 100 big blinds each at every deal."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from sidepot.bots import Bot
from sidepot.cards.deck import shuffled
from sidepot.rules import GAMES, Act, Dealer, Hand, Public, Stakes, Table


def profits(bots: Sequence[Bot], game: str, hands: int, random: Random) -> Iterator[list[float]]:
    """For each hand, every bot's profit in big blinds. The button moves round."""
    stakes, seats = Stakes(), len(bots)
    names, stack = tuple(map(str, range(seats))), 100 * stakes.big_blind
    setup = Table.open(GAMES[game], stakes, names, (stack,) * seats).setup()
    for number in range(hands):
        seated, dealer = [bots[(seat + number) % seats] for seat in range(seats)], Dealer(shuffled(random))
        hand = dealer.advance(Hand.start(setup))
        holes = np.array(hand.holes, np.uint8)
        while (seat := hand.state.actor) is not None:
            actions, odds = seated[seat].policy(Public(hand.state, seat), holes[seat : seat + 1])
            hand = dealer.advance(hand.apply(Act(seat, random.choices(actions, odds[0].tolist())[0])))
        for seat, bot in enumerate(seated):
            bot.end_hand(hand.view(seat))
        yield [(hand.state.stacks[(bot - number) % seats] - stack) / stakes.big_blind for bot in range(seats)]
