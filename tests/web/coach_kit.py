"""One flop, so that its solve is shared: Weak, which bets only three of a kind or better, moves all-in.

Calling with no pair is an error. Calling with top pair is sound, and misses the read.
"""

from dataclasses import replace

from sidepot.play import Player, Sitting
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Action, Dealer, Hand
from sidepot.web.play.table import games
from sidepot.web.study.notepad.models import Entry
from tests.kit import stacked_deck

NO_PAIR, TOP_PAIR = "3h 2h", "Ks Qh"


def facing_the_bet(hole=NO_PAIR):
    """Stacks are short, so that the coach has little to search."""
    sitting = Sitting.start([Player("You"), Player.of_bot("weak")], stacks=[1000, 1000], seed=1)
    deck = SealedDeck(stacked_deck(["9s 9c", hole], "Kd 9d 4s Qc 3d", 2, 2), sitting.deck.secret)
    sitting = replace(sitting, deck=deck, hand=Dealer(deck.cards).advance(Hand.start(sitting.table.setup())))
    return sitting.act(0, Action.raise_to(500))


def blunder(user):
    return played(user, NO_PAIR, Action.call())


def played(user, hole, action):
    place = games.sit_down(user, facing_the_bet(hole), 0)
    games.act(user, place.table_id, place.version, action)
    return Entry.objects.get(table_id=place.table_id)
