"""Makes up the cards that one seat can't see, for a search."""

from random import Random

from sidepot.cards.card import DECK, UNKNOWN, Cards, high_to_low
from sidepot.errors import IllegalError
from sidepot.rules.action import Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealHole, Event
from sidepot.rules.full_state import FullState
from sidepot.rules.state import State


def sample_hidden_cards(
    state: State, events: tuple[Event, ...], own: Cards, random: Random
) -> tuple[FullState, Dealer]:
    """`events` are as the seat saw them. Unseen cards are all equally likely: nothing is read into the others' play."""
    if state.actor is None:
        raise IllegalError("nobody has a decision left to search")
    known = {card for event in events for card in getattr(event, "cards", ())} - {UNKNOWN}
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
