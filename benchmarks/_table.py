"""One long sitting at 100 big blinds a hand, for measurements that need the bots themselves and not only a score."""

from collections.abc import Iterator, Sequence
from random import Random

from sidepot.arena.referee import Referee, Turn
from sidepot.bots import Bot
from sidepot.cards.deck import shuffled
from sidepot.rules import GAMES, Hand, Stakes, Table


def hands_between(bots: Sequence[Bot], game: str, hands: int, random: Random) -> Iterator[tuple[Hand, list[Turn]]]:
    """Each bot's id is its place in the list. The button moves round, and the bots learn from each hand."""
    referee, stakes, ids = Referee(60), Stakes(), tuple(map(str, range(len(bots))))
    for number in range(hands):
        setup = Table.open(GAMES[game], stakes, ids, (100 * stakes.big_blind,) * len(bots), number % len(bots)).setup()
        seated = [bots[int(player)] for player in setup.players]
        hand, turns = referee.play(setup, shuffled(random), seated, random)
        referee.finish(hand, seated)
        yield hand, turns
