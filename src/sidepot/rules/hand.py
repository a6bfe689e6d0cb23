"""A whole hand, as only the server may hold it."""

from sidepot.cards.card import UNKNOWN
from sidepot.errors import IllegalError
from sidepot.rules.full_state import FullState
from sidepot.rules.view import View


class Hand(FullState, frozen=True):
    """Immutable: `apply` returns the next hand, or raises IllegalError with the rule that the event breaks."""

    def view(self, seat: int) -> View:
        return View.of(self, seat)

    def view_to_act(self) -> View:
        """The view of the seat whose turn it is, in a hand that may have come from a file."""
        if (seat := self.state.actor) is None:
            raise IllegalError(f"nobody has a decision to make: {self.state.out_of_turn()}")
        if UNKNOWN in self.holes[seat] + self.state.board:
            raise IllegalError(f"it is p{seat + 1}'s turn, so that player's cards and the board must be known")
        return self.view(seat)
