"""Hands played out to find spots in."""

from collections.abc import Iterator, Sequence
from random import Random

from sidepot.bots import Bot, choose, find_bot
from sidepot.bots.scripted.aggressive import Aggressive
from sidepot.cards.deck import shuffled
from sidepot.errors import SidepotError
from sidepot.rules import GAMES, Act, Action, Dealer, Hand, Stakes, Table

_MOST_DEALS = 2000


def turns(names: Sequence[str], random: Random) -> Iterator[tuple[Hand, int, list[Bot | None]]]:
    """Each turn of a plain player at no-limit hold'em against these bots: the hand, the seat, the bots by seat."""
    game, plain = GAMES["nlhe"], Aggressive()
    by_chair: list[Bot | None] = [None, *(find_bot(name, game)() for name in names)]
    titles = [bot.title if bot else "You" for bot in by_chair]
    players = tuple(f"{title} {n + 1}" if (n := titles[:at].count(title)) else title for at, title in enumerate(titles))
    for _ in range(_MOST_DEALS):
        table = Table.open(game, Stakes(), players, (10_000,) * len(players), random.randrange(len(players)))
        bots = [by_chair[chair] for chair in table.chairs]
        dealer = Dealer(shuffled(random))
        hand = dealer.advance(Hand.start(table.setup()))
        while (seat := hand.state.actor) is not None:
            if bots[seat] is None:
                yield hand, seat, bots
            # Checking after the flop leaves the opponent room to show its style.
            passive = bots[seat] is None and hand.state.street and not hand.view(seat).to_call
            action = Action.call() if passive else choose(bots[seat] or plain, hand.view(seat), random)
            hand = dealer.advance(hand.apply(Act(seat, action)))
    raise SidepotError("no spot came up for this drill: please try again")
