"""Decisions picked from hands between bots."""

from collections.abc import Iterator, Sequence
from random import Random

from sidepot.bots import BOTS, Bot, choose
from sidepot.cards.deck import shuffled
from sidepot.rules import GAMES, Act, Dealer, Hand, Stakes, Table


def seated(game: str, names: Sequence[str], random: Random) -> tuple[list[Bot], Dealer, Hand]:
    stakes, players = Stakes(), tuple(f"p{seat + 1}" for seat in range(len(names)))
    setup = Table.open(GAMES[game], stakes, players, (100 * stakes.big_blind,) * len(names)).setup()
    dealer = Dealer(shuffled(random))
    return [BOTS[name]() for name in names], dealer, dealer.advance(Hand.start(setup))


def turns(bots: Sequence[Bot], dealer: Dealer, hand: Hand, random: Random) -> Iterator[tuple[Hand, Act]]:
    """The hand before each bet or discard, and what was done."""
    while (seat := hand.state.actor) is not None:
        act = Act(seat, choose(bots[seat], hand.view(seat), random))
        if act.action.kind != "face":
            yield hand, act
        hand = dealer.advance(hand.apply(act))
