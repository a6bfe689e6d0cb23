"""What everyone at the table knows, from one seat."""

from sidepot.cards.card import Cards
from sidepot.rules.action import Action, Question
from sidepot.rules.betting import Legal
from sidepot.rules.sizing import pot_within, total_for
from sidepot.rules.state import State

_NOT_ON_TURN = Legal(0, no_raise="it is not this seat's turn")


class Public:
    """The facts that everyone knows, from one seat. Seats count from 0 at the button's left."""

    __slots__ = ("legal", "seat", "state")

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.legal = (state.actor == seat and state.legal) or _NOT_ON_TURN

    @property
    def game(self) -> str:
        """Such as `"nlhe"`."""
        return self.state.game.key

    @property
    def kind(self) -> Question:
        """What is asked for."""
        return self.legal.kind

    @property
    def board(self) -> Cards:
        return self.state.board

    @property
    def players(self) -> tuple[str, ...]:
        """An id for each seat, which lasts from hand to hand."""
        return self.state.setup.players

    @property
    def stacks(self) -> tuple[int, ...]:
        """Chips behind."""
        return self.state.round.stacks

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        return self.state.setup.stacks

    @property
    def prizes(self) -> tuple[float, ...]:
        """In a tournament, those still to be paid, from first place down. Elsewhere it is empty."""
        return self.state.setup.prizes

    @property
    def field(self) -> tuple[int, ...]:
        """In a tournament, the stacks at the other tables as this hand was dealt. Elsewhere it is empty."""
        return self.state.setup.field

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in on this street."""
        return self.state.round.bets

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return self.state.round.live

    @property
    def shown(self) -> tuple[Cards, ...]:
        """The cards that each seat has turned over, if any."""
        return self.state.shown

    @property
    def faces(self) -> tuple[str, ...]:
        """The face that each seat showed last, or an empty string."""
        return self.state.faces

    @property
    def drawn(self) -> tuple[int, ...]:
        """How many cards each seat has thrown away."""
        return self.state.drawn

    @property
    def street(self) -> int:
        """The betting round, from 0."""
        return self.state.street

    @property
    def big_blind(self) -> int:
        return self.state.setup.rules.min_bet

    @property
    def pot(self) -> int:
        """Includes the bets on the table."""
        return self.state.pot

    @property
    def to_call(self) -> int:
        """At most the stack."""
        return self.legal.to_call

    @property
    def pot_odds(self) -> float:
        """The chance of winning at which a call breaks even. Chips beyond this seat's reach don't count."""
        if not self.to_call:
            return 0.0
        reach = self.bets[self.seat] + self.to_call
        return self.to_call / (pot_within(self.state.round, reach) + self.to_call)

    @property
    def min_raise_to(self) -> int | None:
        return self.legal.min_raise_to

    @property
    def max_raise_to(self) -> int | None:
        return self.legal.max_raise_to

    @property
    def raise_sizes(self) -> tuple[int, ...] | None:
        """The totals to choose from, where only some are legal."""
        least, fixed = self.legal.min_raise_to, self.state.game.structure.fixed_sizes
        return (least,) if least is not None and fixed else self.legal.sizes or None

    @property
    def history(self) -> tuple[tuple[int, int, Action], ...]:
        """`(street, seat, action)` for each action so far, without blinds and antes."""
        return self.state.history

    def raise_near(self, total: float) -> Action:
        """The legal bet or raise nearest to this total for the street, or a call where there is none."""
        return self.legal.raise_near(total)

    def raise_by_pot(self, share: float) -> Action:
        """A bet of this share of the pot, or a raise by that share of the pot after calling, made legal."""
        return self.raise_near(total_for(self.state.round, share)) if self.legal.can_raise else Action.call()
