"""Going back through a hand, as one seat met it."""

from dataclasses import replace
from typing import TypeAlias

from sidepot.cards.card import UNKNOWN
from sidepot.rules import Act, Action, DealHole, Event, Hand, Setup, State, View
from sidepot.rules.games import Phase

Turn: TypeAlias = tuple[State, Action]


def as_dealt(setup: Setup) -> Setup:
    """Without the rake and second boards, which a history knows only afterwards."""
    return replace(setup, rake=0, pot_rakes=(), runs=1)


def turns_of(view: View) -> tuple[list[Turn], State]:
    """Everyone's turns in order, and the state that they lead to, short of any showdown."""
    state, turns = State.start(as_dealt(view.state.setup)), list[Turn]()
    for event in view.state.events:
        if state.over or state.phase is Phase.SHOWDOWN:
            break
        if isinstance(event, Act):
            turns.append((state, event.action))
        state = state.apply(event)
    return turns, state


def known_events(view: View) -> list[Event]:
    """The seat is dealt its cards face up, even where a history shows them only at the end."""
    if view.state.game.draws:  # the cards at the end are not those that were dealt
        return list(view.events)
    own = DealHole(view.seat, view.hole)
    return [
        own if isinstance(event, DealHole) and event.seat == view.seat and UNKNOWN in event.cards else event
        for event in view.events
    ]


def view_at(view: View, event: int) -> View:
    """The seat's view after so many events."""
    return Hand.start(view.state.setup, known_events(view)[:event]).view(view.seat)
