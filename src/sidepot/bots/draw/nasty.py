from typing import TYPE_CHECKING

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.character import FROWN, STRAIGHT
from sidepot.bots.draw.persona import Odds, Persona, leaning, other, read, showing, sway
from sidepot.cards import value
from sidepot.cards.holdings import Holdings
from sidepot.rules import Action, Public

if TYPE_CHECKING:
    from sidepot.cards.hand_classes.five_card_draw import Fives


class Nasty(Persona):
    """Scowls, draws soundly, and bets hard with any pair."""

    def raising(self, public: Public, hands: "Fives", nerve: Odds) -> tuple[Odds, Action]:
        mark = 0.6 + 0.7 * public.pot_odds if public.to_call else 0.4
        return leaning(nerve, mark), public.raise_by_pot(1 + 2 * sway(public))

    def face(self, public: Public, holdings: Holdings) -> Policy:
        traps = (read(public, holdings).category >= value.STRAIGHT) & (public.faces[other(public)] == "frown")
        return showing(np.where(traps, STRAIGHT, FROWN), holdings)
