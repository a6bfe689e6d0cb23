from typing import TYPE_CHECKING

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.character import FROWN, SMILE
from sidepot.bots.draw.persona import Odds, Persona, leaning, read, showing, stack_lead, sway
from sidepot.cards.holdings import Holdings
from sidepot.cards.value import HIGH_CARD, TWO_PAIR
from sidepot.rules import Action, Public

if TYPE_CHECKING:
    from sidepot.cards.hand_classes.five_card_draw import Fives


class Bluffer(Persona):
    """Bets whenever it has nothing, and often stands pat to sell the story."""

    def raising(self, public: Public, hands: "Fives", nerve: Odds) -> tuple[Odds, Action]:
        bluffs = 1.0
        if public.to_call:  # a bluff must leave the other something to fold
            room = public.legal.can_raise and 4 * public.to_call < public.stacks[public.seat]
            bluffs = room * float(np.clip(1.1 - 2 * public.pot_odds + 2 * sway(public), 0, 1))
        odds = np.where(hands.category == HIGH_CARD, bluffs, leaning(nerve, 0.85))
        return odds, public.raise_by_pot(0.75 + 2 * sway(public))

    def stands_pat(self, hands: "Fives") -> Odds:
        return np.where((hands.category == HIGH_CARD) & ~hands.drawing, 0.5, 0.0)

    def face(self, public: Public, holdings: Holdings) -> Policy:
        ahead = (read(public, holdings).category >= TWO_PAIR) | (stack_lead(public) > 0)
        return showing(np.where(ahead, FROWN, SMILE), holdings)
