"""What one chair is told, so that it can check the deal."""

from dataclasses import dataclass
from functools import lru_cache

from sidepot.cards.card import UNKNOWN
from sidepot.play.sealed_deck import Opening, SealedDeck
from sidepot.play.sitting import Sitting


@dataclass(frozen=True, slots=True)
class Proof:
    commitment: str  # to this hand's deck
    # The rest is empty until the hand is over.
    seals: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()  # the cards that this chair saw, and no others
    next_commitment: str = ""


def proof(sitting: Sitting, chair: int) -> Proof:
    view, deck = sitting.view(chair), sitting.deck
    if view is None or not sitting.hand_over:
        return Proof(_commitment(deck))
    seen = {card for event in view.events for card in getattr(event, "cards", ())} - {UNKNOWN}
    coming = "" if sitting.game_over else _commitment(sitting.next_deck)
    return Proof(_commitment(deck), deck.seals, deck.open(seen), coming)


@lru_cache(maxsize=1024)  # it takes a hundred hashes, and is sent after every action
def _commitment(deck: SealedDeck) -> str:
    return deck.commitment
