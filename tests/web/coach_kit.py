"""A hand with one sure blunder: king high calls a bet from Weak, which bets only three of a kind or better."""

from dataclasses import replace

from sidepot.play import Player, Sitting
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Action, Dealer, Hand
from sidepot.web.play.table import games
from sidepot.web.study.notepad.models import Entry
from tests.kit import stacked_deck


def facing_the_bet():
    """Stacks are short, so that the coach has little to search."""
    sitting = Sitting.start([Player("You"), Player.of_bot("weak")], stacks=[1000, 1000], seed=1)
    deck = SealedDeck(stacked_deck(["9s 9c", "7h 2h"], "Kd 9d 4s Qc 3d", 2, 2), sitting.deck.secret)
    sitting = replace(sitting, deck=deck, hand=Dealer(deck.cards).advance(Hand.start(sitting.table.setup())))
    return sitting.act(0, Action.raise_to(500))


def blunder(user):
    place = games.sit_down(user, facing_the_bet(), 0)
    games.act(user, place.table_id, place.version, Action.call())
    return Entry.objects.get(table_id=place.table_id)
