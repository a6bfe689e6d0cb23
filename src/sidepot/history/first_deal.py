"""Everybody's hole cards, dealt in one step. Seat by seat, they are a third of a hand's events."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN
from sidepot.rules import DealHole, Event, Hand, State


def dealt_at_once(hand: Hand, events: Sequence[Event | None]) -> Hand | None:
    """As applying each, where they are a new hand's whole deal in seat order. None for all else, faulty or not."""
    state = hand.state
    game, seats = state.game, len(hand.holes)
    deals = [event for seat, event in enumerate(events) if isinstance(event, DealHole) and event.seat == seat]
    if state.events or game.draws or not len(deals) == len(events) == seats:
        return None
    holes = tuple([deal.cards for deal in deals])
    cards = sum(holes, ())
    seen = frozenset(cards)
    if set(map(len, holes)) != {game.hole_cards} or len(seen - {UNKNOWN}) + cards.count(UNKNOWN) != len(cards):
        return None
    return Hand(_after_the_deal(state), holes, tuple(zip(deals)), seen)


def _after_the_deal(start: State) -> State:
    """The last seat is dealt to by the rules, which then open the betting."""
    deals = _face_down(len(start.waiting), start.game.hole_cards)
    return replace(start, waiting=start.waiting[-1:], events=deals[:-1]).apply(deals[-1])


@cache
def _face_down(seats: int, cards: int) -> tuple[DealHole, ...]:
    return tuple([DealHole(seat, (UNKNOWN,) * cards) for seat in range(seats)])
