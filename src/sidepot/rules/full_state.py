"""The public state, and the cards that each seat keeps to itself."""

from collections.abc import Iterable, Mapping
from typing import Self, TypeAlias

from msgspec import Struct

from sidepot.cards.card import UNKNOWN, Card, Cards, high_to_low, write_cards
from sidepot.errors import IllegalError
from sidepot.rules.betting import replaced
from sidepot.rules.events import Act, DealBoard, DealHole, Event, Muck, Show
from sidepot.rules.setup import Setup
from sidepot.rules.state import State

Secrets: TypeAlias = tuple[DealHole | Act, ...]  # the events that only one seat saw whole

_DECK_RUNS_OUT = 50  # cards dealt: one is burnt, and some rooms never deal the last


class FullState(Struct, frozen=True):
    """Immutable: `apply` returns the next state, or raises IllegalError with the rule that the event breaks."""

    state: State
    holes: tuple[Cards, ...]  # sorted, where there is a draw
    secrets: tuple[Secrets, ...]  # for each seat
    seen: frozenset[int]

    @classmethod
    def start(cls, setup: Setup, events: Iterable[Event] = ()) -> Self:
        nothing = ((),) * len(setup.stacks)
        hand = cls(State.start(setup), nothing, nothing, frozenset())
        for event in events:
            hand = hand.apply(event)
        return hand

    @property
    def events(self) -> tuple[Event, ...]:
        """With every card in them."""
        return unmasked(self.state.events, dict(enumerate(self.secrets)))

    def discards(self, seat: int) -> Cards:
        self.require_seat(seat)
        return tuple(card for event in self.secrets[seat] if isinstance(event, Act) for card in event.action.cards)

    def require_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.holes):
            raise IllegalError(f"there is no seat {seat}: this hand has seats 0 to {len(self.holes) - 1}")

    def apply(self, event: Event) -> Self:
        if isinstance(event, Act):
            if not event.action.cards and not event.action.mask:
                return type(self)(self.state.apply(event), self.holes, self.secrets, self.seen)
            if event.seat == self.state.actor:
                event = Act(event.seat, event.action.with_cards(self.holes[event.seat]))
        elif isinstance(event, Show) and not event.cards and 0 <= event.seat < len(self.holes):
            event = Show(event.seat, self.holes[event.seat])
        state = self.state.apply(event)
        if isinstance(event, Muck):
            return type(self)(state, self.holes, self.secrets, self.seen)
        if isinstance(event, DealBoard):
            return type(self)(state, self.holes, self.secrets, self._out_of_the_deck(event.cards, state))

        seat = event.seat
        if isinstance(event, DealHole):
            hole, new = self.holes[seat] + event.cards, event.cards
        elif isinstance(event, Act):
            hole, new = self._take(seat, event.action.cards, "discard")
        else:
            known = tuple([card for card in event.cards if card != UNKNOWN])
            rest, new = self._take(seat, known, "show")
            hole = known + rest if new else self.holes[seat]
        secrets = (
            self.secrets if isinstance(event, Show) else replaced(self.secrets, seat, (*self.secrets[seat], event))
        )
        holes = replaced(self.holes, seat, high_to_low(hole) if state.game.draws else hole)
        return type(self)(state, holes, secrets, self._out_of_the_deck(new, state, seat))

    def _take(self, seat: int, cards: Cards, verb: str) -> tuple[Cards, Cards]:
        """What is left of the seat's cards without these, and which of these were unknown until now."""
        left, revealed = list(self.holes[seat]), []
        for card in cards:
            if card not in left:
                if UNKNOWN not in left:
                    raise IllegalError(f"p{seat + 1} can {verb} only the cards held, {write_cards(self.holes[seat])}")
                revealed.append(card)
            left.remove(card if card in left else UNKNOWN)
        return tuple(left), tuple(revealed)

    def _out_of_the_deck(self, cards: Cards, state: State, seat: int | None = None) -> frozenset[int]:
        for place, card in enumerate(cards):
            if card != UNKNOWN and (
                card in cards[:place] or (card in self.seen and not self._reshuffled(card, state, seat))
            ):
                raise IllegalError(f"{card} has already been dealt")
        return self.seen.union(cards)

    def _reshuffled(self, card: Card, state: State, seat: int | None) -> bool:
        """Once the deck has run out, a discard may go to anyone but the player who threw it."""
        dealt = sum(len(event.cards) for event in state.events if isinstance(event, DealHole))
        thrown = any(card in self.discards(other) for other in range(len(self.holes)) if other != seat)
        return dealt > _DECK_RUNS_OUT and thrown and not any(card in hole for hole in self.holes)


def unmasked(events: tuple[Event, ...], secrets: Mapping[int, Secrets]) -> tuple[Event, ...]:
    """Public events, with these seats' private ones put back in their places."""
    queues = {seat: iter(own) for seat, own in secrets.items()}
    whole = list(events)
    for place, event in enumerate(events):
        if (isinstance(event, DealHole) or (isinstance(event, Act) and event.action.cards)) and event.seat in queues:
            whole[place] = next(queues[event.seat], event)
    return tuple(whole)
