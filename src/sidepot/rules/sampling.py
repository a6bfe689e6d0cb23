"""Makes up the cards that one seat can't see, for a search."""

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING

from sidepot.cards.card import DECK, UNKNOWN, Card, Cards, high_to_low
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules.action import Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealHole, Event
from sidepot.rules.full_state import FullState
from sidepot.rules.state import State

if TYPE_CHECKING:
    from sidepot.cards.ranges import Range


def dealt_from_ranges(
    events: tuple[Event, ...], view_seat: int, state: State, ranges: Mapping[int, "Range | str"], random: Random
) -> tuple[Event, ...]:
    """The events as one seat saw them, with cards from their ranges dealt to these others."""
    from sidepot.cards.range_deals import deal_from_ranges  # brings in NumPy, which the rules don't need

    if state.game.hole_cards != 2:
        raise InvalidError(f"a range is of two-card holdings, and a hand in {state.game.key} has more")
    others = [seat for seat in range(len(state.stacks)) if seat != view_seat]
    if not isinstance(ranges, Mapping):
        raise InvalidError(f'ranges go by seat, like {{{others[0]}: "QQ+, AK"}}, not {quoted(ranges)}')
    for seat in ranges:
        if seat not in others:
            raise InvalidError(f"a range is for another seat, one of {others}, not {quoted(seat)}")
    holes = deal_from_ranges(ranges, _known_cards(events), random)
    return tuple(
        DealHole(event.seat, holes[event.seat]) if isinstance(event, DealHole) and event.seat in holes else event
        for event in events
    )


def _known_cards(events: tuple[Event, ...]) -> set[Card]:
    return {card for event in events for card in getattr(event, "cards", ())} - {UNKNOWN}


def sample_hidden_cards(
    state: State, events: tuple[Event, ...], own: Cards, random: Random
) -> tuple[FullState, Dealer]:
    """`events` are as the seat saw them. Unseen cards are all equally likely: nothing is read into the others' play."""
    if state.actor is None:
        raise IllegalError("nobody has a decision left to search")
    known = _known_cards(events)
    stub = [card for card in DECK if card not in known]
    random.shuffle(stub)
    holes: list[Cards] = [()] * len(state.stacks)
    secrets: list[list[DealHole | Act]] = [[] for _ in holes]
    for event in events:
        if isinstance(event, DealHole):
            if UNKNOWN in event.cards:
                # When the deck runs out, the discards of those who drew earlier are dealt.
                held = {card for hole in holes for card in hole} | set(own)
                earlier = [
                    card
                    for private in secrets[: event.seat]
                    for act in private
                    if isinstance(act, Act)
                    for card in act.action.cards
                ]
                random.shuffle(earlier)
                supply = iter([*stub, *(card for card in earlier if card not in held)])
                stub = stub[event.cards.count(UNKNOWN) :]
                event = DealHole(event.seat, tuple(next(supply) if card == UNKNOWN else card for card in event.cards))
            holes[event.seat] += event.cards
            secrets[event.seat].append(event)
        elif isinstance(event, Act) and (thrown := event.action.cards):
            made_up = [card for card in holes[event.seat] if card not in own]
            action = Action.discard(random.sample(made_up, len(thrown)) if UNKNOWN in thrown else thrown)
            holes[event.seat] = tuple(card for card in holes[event.seat] if card not in action.cards)
            secrets[event.seat].append(Act(event.seat, action))
    dealt = tuple(card for card in DECK if card not in stub)
    arranged = tuple(map(high_to_low, holes) if state.game.draws else holes)
    return FullState(state, arranged, tuple(map(tuple, secrets)), frozenset(dealt)), Dealer((*dealt, *stub))
