"""A whole hand: the public state, and the cards that each seat keeps to itself."""

from collections.abc import Iterable

from msgspec import Struct

from sidepot.cards.card import UNKNOWN, Cards, write_cards
from sidepot.errors import IllegalError
from sidepot.rules.betting import replaced
from sidepot.rules.events import Act, DealBoard, DealHole, Event, Show
from sidepot.rules.setup import Setup
from sidepot.rules.state import State
from sidepot.rules.view import View, unmasked


class Hand(Struct, frozen=True):
    """Immutable: `apply` returns the next hand, or raises IllegalError with the rule that the event breaks."""

    state: State
    holes: tuple[Cards, ...]
    secrets: tuple[tuple[DealHole, ...], ...]  # for each seat, the events that only it saw whole
    seen: frozenset[int]

    @classmethod
    def start(cls, setup: Setup, events: Iterable[Event] = ()) -> "Hand":
        nothing = ((),) * len(setup.stacks)
        hand = cls(State.start(setup), nothing, nothing, frozenset())
        for event in events:
            hand = hand.apply(event)
        return hand

    @property
    def events(self) -> tuple[Event, ...]:
        """With every card in them."""
        return unmasked(self.state.events, dict(enumerate(self.secrets)))

    def view(self, seat: int) -> View:
        return View(self.state, seat, self.holes[seat], self.secrets[seat])

    def view_to_act(self) -> View:
        """The view of the seat whose turn it is, in a hand that may have come from a file."""
        if (seat := self.state.actor) is None:
            raise IllegalError(f"nobody has a decision to make: {self.state.out_of_turn()}")
        if UNKNOWN in self.holes[seat] + self.state.board:
            raise IllegalError(f"it is p{seat + 1}'s turn, so that player's cards and the board must be known")
        return self.view(seat)

    def apply(self, event: Event) -> "Hand":
        state, holes, secrets, seen = self.state, self.holes, self.secrets, self.seen
        if isinstance(event, Act):
            return Hand(state.apply(event), holes, secrets, seen)
        if isinstance(event, Show) and not event.cards and 0 <= event.seat < len(holes):
            event = Show(event.seat, holes[event.seat])
        state = state.apply(event)
        if isinstance(event, DealBoard):
            seen = self._out_of_the_deck(event.cards)
        elif isinstance(event, DealHole):
            seen = self._out_of_the_deck(event.cards)
            holes = replaced(holes, event.seat, holes[event.seat] + event.cards)
            secrets = replaced(secrets, event.seat, (*secrets[event.seat], event))
        elif isinstance(event, Show):
            known, revealed = self._revealed(event)
            seen = self._out_of_the_deck(revealed)
            if revealed:
                holes = replaced(
                    holes, event.seat, (known + revealed + (UNKNOWN,) * len(event.cards))[: len(event.cards)]
                )
        return Hand(state, holes, secrets, seen)

    def _revealed(self, event: Show) -> tuple[Cards, Cards]:
        """The seat's cards that were known, and those that were unknown until now."""
        hole = self.holes[event.seat]
        known = tuple([card for card in hole if card != UNKNOWN])
        revealed = [card for card in event.cards if card != UNKNOWN]
        for card in known:
            if card in revealed:
                revealed.remove(card)
        if len(known) + len(revealed) > len(hole):
            raise IllegalError(f"p{event.seat + 1} must show the cards that were dealt, {write_cards(hole)}")
        return known, tuple(revealed)

    def _out_of_the_deck(self, cards: Cards) -> frozenset[int]:
        for place, card in enumerate(cards):
            if card != UNKNOWN and (card in self.seen or card in cards[:place]):
                raise IllegalError(f"{card} has already been dealt")
        return self.seen.union(cards)
