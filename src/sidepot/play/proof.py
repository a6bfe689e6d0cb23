"""What one chair is told, so that it can check the deal."""

from dataclasses import dataclass

from sidepot.cards.card import UNKNOWN
from sidepot.play.sitting import Sitting
from sidepot.rules.commitment import Opening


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
        return Proof(deck.commitment)
    seen = {card for event in view.events for card in getattr(event, "cards", ())} - {UNKNOWN}
    return Proof(
        deck.commitment, deck.seals, deck.open(seen), "" if sitting.game_over else sitting.next_deck.commitment
    )
