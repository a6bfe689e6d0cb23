"""Both players' ranges at each point of a hand, from its public events. Every table shares one cache of points."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from sidepot.bots.nash.beliefs import MixedAction
from sidepot.bots.nash.resolving import BySolving
from sidepot.bots.nash.translation import ByBook
from sidepot.ranges.replay import HandReplay
from sidepot.rules import Act, Setup, State
from sidepot.rules.events import DealBoard, Event
from sidepot.solver.blueprint.book import Book

_KEPT = 512  # points: a few dozen hands, in under 100 MB

Point: TypeAlias = ByBook | BySolving


class NashSeat(NamedTuple):
    book: Book
    solving: bool
    seat: int


def choice_at(book: Book, solving: bool, seat: int, state: State) -> MixedAction:
    return REPLAY.at(NashSeat(book, solving, seat), replace(state.setup, players=("", "")), state.events).choice


def _start(nash: NashSeat, setup: Setup) -> Point:
    return ByBook(nash.book, nash.seat, State.start(setup))


def _after(nash: NashSeat, before: Point, event: Event) -> Point:
    state = before.state.apply(event)
    if isinstance(event, Act) and event.action.answers == "bet":
        return before.after(event.action, state)
    if isinstance(before, ByBook) and not state.board:  # the deal, or a face
        return ByBook(nash.book, nash.seat, state)
    assert isinstance(event, DealBoard)
    if nash.solving and len(state.board) > 3:
        return BySolving(nash.seat, state, *before.ranges)
    return before.dealt(state)


REPLAY = HandReplay(_start, _after, _KEPT)
