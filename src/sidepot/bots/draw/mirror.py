from typing import TYPE_CHECKING

from sidepot.bots.bot import Policy
from sidepot.bots.draw.persona import Odds, Persona, leaning, other, showing
from sidepot.cards.holdings import Holdings
from sidepot.rules import FACES, Action, Public

if TYPE_CHECKING:
    from sidepot.cards.hand_classes.five_card_draw import Fives


class Mirror(Persona):
    """Gives as good as it gets: wears your face, checks when you check, and answers a bet with the same again."""

    name = "mirror"
    title = "Eye for Eye"

    def raising(self, public: Public, hands: "Fives", nerve: Odds) -> tuple[Odds, Action]:
        moves = [action for _, seat, action in public.history if seat == other(public) and action.answers == "bet"]
        if not moves:  # nothing to copy yet
            return leaning(nerve, 0.8), public.raise_by_pot(0.5)
        if moves[-1].kind != "raise":
            return 0 * nerve, Action.call()
        if public.to_call:
            return leaning(nerve, 0.45 + public.pot_odds), public.raise_near(max(public.bets) + public.to_call)
        return leaning(nerve, 0.4), public.raise_near(moves[-1].to)

    def face(self, public: Public, holdings: Holdings) -> Policy:
        return showing(FACES.index(public.faces[other(public)] or "straight"), holdings)
