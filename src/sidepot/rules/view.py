"""What one seat knows. Bots, pages and exports are built from this, so they have no hidden card to leak."""

from random import Random, getrandbits

from msgspec import Struct

from sidepot.cards.card import UNKNOWN, Cards, write_cards
from sidepot.errors import IllegalError
from sidepot.rules.action import Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealHole, Event
from sidepot.rules.full_state import FullState, Secrets, unmasked
from sidepot.rules.public import Public
from sidepot.rules.sampling import sample_hidden_cards
from sidepot.rules.state import State


class View(Public):
    """The public facts, and this seat's own cards."""

    __slots__ = ("_secrets", "hole")

    def __init__(self, state: State, seat: int, hole: Cards, secrets: Secrets = ()) -> None:
        Public.__init__(self, state, seat)
        self.hole = hole
        self._secrets = secrets

    @classmethod
    def of(cls, hand: FullState, seat: int) -> "View":
        hand.require_seat(seat)
        return cls(hand.state, seat, hand.holes[seat], hand.secrets[seat])

    @property
    def public(self) -> Public:
        return Public(self.state, self.seat)

    def sample(self, random: Random | None = None) -> "World":
        """A whole hand that fits this view, with the hidden cards made up, to play on in a search."""
        return World(*sample_hidden_cards(self.state, self.events, self.hole, random or Random(getrandbits(64))))

    def require_legal(self, action: Action) -> None:
        """For the seat to act."""
        if action.answers != self.kind:
            raise IllegalError(self.legal.no_raise if self.kind != "bet" else "it is time to bet")
        if action.cards and len(set(action.cards) & set(self.hole)) < len(action.cards):
            raise IllegalError(f"a discard is some of the cards held, {write_cards(self.hole)}, each named once")
        self.state.round.require_legal(action, self.legal)

    @property
    def events(self) -> tuple[Event, ...]:
        """The hand so far, with the cards that this seat did not see as unknown."""
        return unmasked(self.state.events, {self.seat: self._secrets or self._implied_secrets()})

    def _implied_secrets(self) -> Secrets:
        """For a view that was made from a holding alone: deals that end in it, with any discards unknown."""
        cards = list(self.hole)
        secrets: list[DealHole | Act] = []
        for event in reversed(self.state.events):
            if isinstance(event, DealHole) and event.seat == self.seat:
                cards = [UNKNOWN] * (len(event.cards) - len(cards)) + cards
                secrets.append(DealHole(self.seat, tuple(cards[-len(event.cards) :])))
                del cards[-len(event.cards) :]
            elif isinstance(event, Act) and event.seat == self.seat and event.action.cards:
                secrets.append(event)
        return tuple(reversed(secrets))


class World(Struct, frozen=True):
    """For search: one way that the hidden cards might lie. Immutable.

    Every card in it that the view didn't show is made up.
    """

    hand: FullState
    dealer: Dealer

    @property
    def actor(self) -> int | None:
        return self.hand.state.actor

    @property
    def over(self) -> bool:
        return self.hand.state.over

    @property
    def winnings(self) -> tuple[int, ...]:
        """Each seat's chips, less what it had at the deal."""
        state = self.hand.state
        return tuple(now - start for now, start in zip(state.stacks, state.setup.stacks, strict=True))

    def view(self, seat: int) -> View:
        return View.of(self.hand, seat)

    def play(self, action: Action) -> "World":
        """The seat to act does this, and the dealer goes on to the next decision."""
        if self.actor is None:
            raise IllegalError(f"nobody has a decision to make: {self.hand.state.out_of_turn()}")
        view = self.view(self.actor)
        view.require_legal(action := action.with_cards(view.hole))
        return World(self.dealer.advance(self.hand.apply(Act(view.seat, action))), self.dealer)
