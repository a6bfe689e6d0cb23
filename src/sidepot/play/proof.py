"""What one chair is told, so that it can check the deal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from sidepot.cards.card import UNKNOWN
from sidepot.play.sealed_deck import Opening, SealedDeck
from sidepot.play.sitting import Sitting
from sidepot.rules import Event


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
        return Proof(commitment(deck))
    return opened(deck, view.events, None if sitting.game_over else sitting.next_deck)


def opened(deck: SealedDeck, events: Iterable[Event], next_deck: SealedDeck | None) -> Proof:
    """Of a finished hand, for someone who saw these events."""
    seen = {card for event in events for card in getattr(event, "cards", ())} - {UNKNOWN}
    return Proof(commitment(deck), _seals(deck), deck.open(seen), commitment(next_deck) if next_deck else "")


@lru_cache(maxsize=128)  # everyone at a table is sent the same
def _seals(deck: SealedDeck) -> tuple[str, ...]:
    return deck.seals


@lru_cache(maxsize=1024)  # it takes a hundred hashes, and is sent after every action
def commitment(deck: SealedDeck) -> str:
    return deck.commitment
