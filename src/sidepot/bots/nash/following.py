"""Following a hand from its public events. Points are kept only to save time, and are shared by every table."""

from dataclasses import replace
from functools import lru_cache

from sidepot.bots.nash.beliefs import Choice
from sidepot.bots.nash.resolving import BySolving
from sidepot.bots.nash.translation import ByBook
from sidepot.rules import Act, Setup, State
from sidepot.rules.events import DealBoard, Event
from sidepot.solver.blueprint.book import Book

_KEPT = 512  # points: a few dozen hands, in under 100 MB
_STRIDE = 100  # events


def choice_at(book: Book, solving: bool, seat: int, state: State) -> Choice:
    setup = replace(state.setup, players=("", ""))
    for count in range(_STRIDE, len(state.events), _STRIDE):  # keeps the recursion shallow in a long war of raises
        _point(book, solving, seat, setup, state.events[:count])
    return _point(book, solving, seat, setup, state.events).choice


@lru_cache(maxsize=_KEPT)
def _point(book: Book, solving: bool, seat: int, setup: Setup, events: tuple[Event, ...]) -> ByBook | BySolving:
    if not events:
        return ByBook(book, seat, State.start(setup))
    before, event = _point(book, solving, seat, setup, events[:-1]), events[-1]
    state = before.state.apply(event)
    if isinstance(event, Act) and event.action.answers == "bet":
        return before.after(event.action, state)
    if isinstance(before, ByBook) and not state.board:  # the deal, or a face
        return ByBook(book, seat, state)
    assert isinstance(event, DealBoard)
    return BySolving(seat, state, *before.ranges) if solving and len(state.board) > 3 else before.dealt(state)
