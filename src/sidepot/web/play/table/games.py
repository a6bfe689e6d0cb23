"""What a person does with a table. Pages and the API both call these.

Each reads the table, works out the bots' replies outside any transaction, and then writes only if the version is
unchanged. So a thinking bot blocks nobody, and a double click or a second tab can't act twice.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.dispatch import Signal
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.core.statements import insert, select, update
from sidepot.web.people.accounts.models import User
from sidepot.web.play.notes.notebooks import NoteTaking, reputation
from sidepot.web.play.table import recent
from sidepot.web.play.table.models import Chair, Hand, Table
from sidepot.web.study.notepad.keeping import FinishedHand

# Sent with `place` inside the transaction that moves a ranked table, so its chips are counted with it or not at all.
ranked_table_moved = Signal()

_sqlite_turn = threading.Lock()
_PLACE = "number table__version table__sitting table__ranked table__game_over table__loaded_hand"


class BrowserOnlyError(SidepotError):
    status = 403


class StaleError(SidepotError):
    def __init__(self, version: int) -> None:
        super().__init__(f"the table is not at version {version}: get it again")


@dataclass(frozen=True)
class SeatedGame:
    """One person's chair at one version of a table."""

    table_id: UUID
    version: int
    chair: int
    sitting: Sitting
    ranked: bool = False
    closed: bool = False  # nothing more can be played: the game is over, or the player has left
    loaded_hand: int = 0


def open_table(user: User, game: str, bots: Sequence[str]) -> SeatedGame:
    """A cash game at the usual stakes."""
    players, reputations = [Player("You"), *map(Player.of_bot, bots)], {0: reputation(user, ranked=False)}
    return sit_down(user, Sitting.start(players, game, rebuys=True, reputations=reputations), chair=0)


def sit_down(user: User, sitting: Sitting, chair: int, *, ranked: bool = False) -> SeatedGame:
    """Store a sitting as a new table, with the user in this chair."""
    place = SeatedGame(uuid4(), 1, chair, sitting, ranked, sitting.game_over)
    ending = _Ending(user, place) if sitting.hand_over else None
    with _writing():
        _store_new(user, place)
        if ending:
            ending.write()
    return place


def resume(user: User, sitting: Sitting, chair: int) -> SeatedGame:
    """Open a saved game at a new table.

    Its hand can be loaded any number of times, and may come from a file. So it adds nothing to the opponents' notes,
    and if it is already over, it is not stored again.
    """
    place = SeatedGame(uuid4(), 1, chair, sitting, closed=sitting.game_over, loaded_hand=sitting.table.number)
    with _writing():
        _store_new(user, place)
    return place


def _store_new(user: User, place: SeatedGame) -> None:
    table = Table.objects.create(
        id=place.table_id,
        version=place.version,
        sitting=place.sitting.to_json(),
        game_over=place.closed,
        ranked=place.ranked,
        loaded_hand=place.loaded_hand,
    )
    Chair.objects.create(table=table, number=place.chair, user=user)


def look(user: User, table_id: UUID, *, by_program: bool = False) -> SeatedGame:
    if not (rows := select(Chair, _PLACE, {"table": table_id, "user": user.pk})):
        raise Http404("you have no such table")
    chair, version, stored, ranked, *rest = rows[0]
    if ranked and by_program:
        raise BrowserOnlyError("ranked games are played in the browser only")
    return SeatedGame(table_id, version, chair, recent.sitting(table_id, stored), ranked, *rest)


def act(user: User, table_id: UUID, version: int, action: Action, *, by_program: bool = False) -> SeatedGame:
    before = look(user, table_id, by_program=by_program)
    return _advance(user, before, version, lambda place: place.sitting.act(place.chair, action))


def deal(
    user: User, table_id: UUID, version: int, bots: Sequence[str] | None = None, *, by_program: bool = False
) -> SeatedGame:
    """`bots` changes the opponents: see `Sitting.next_hand`."""

    def next_hand(place: SeatedGame) -> Sitting:
        if place.ranked and bots is not None:
            raise IllegalError("the opponents at a ranked table can't be changed")
        return place.sitting.next_hand(bots, {place.chair: reputation(user, ranked=place.ranked)})

    return _advance(user, look(user, table_id, by_program=by_program), version, next_hand)


def leave(user: User, table_id: UUID, version: int) -> SeatedGame:
    """Close the table for good. A hand in progress is folded first."""

    def fold(place: SeatedGame) -> Sitting:
        return place.sitting if place.sitting.hand_over else place.sitting.act(place.chair, Action.fold())

    return _advance(user, look(user, table_id), version, fold, closing=True)


def abandon(user: User, table_id: UUID) -> None:
    """Throw a practice game away. Its finished hands stay in the notepad."""
    table = get_object_or_404(Table, id=table_id, chairs__user=user)
    if table.ranked:
        raise IllegalError("a ranked game can't be thrown away: cash out instead")
    table.delete()


def unfinished(user: User, most: int) -> list[Chair]:
    """The user's chairs at games that can go on, last played first."""
    chairs = Chair.objects.filter(user=user, table__game_over=False).order_by("-table__played")
    return list(chairs.prefetch_related("table")[:most])  # not joined: MySQL has no room to sort their JSON


def _advance(
    user: User, before: SeatedGame, version: int, step: Callable[[SeatedGame], Sitting], closing: bool = False
) -> SeatedGame:
    if before.version != version:
        raise StaleError(version)
    if before.closed and not before.sitting.game_over:
        raise IllegalError("you have cashed out of this game")
    sitting = step(before)
    place = replace(before, version=version + 1, sitting=sitting, closed=closing or sitting.game_over)
    changes = {"sitting": sitting.to_json(), "game_over": place.closed, "played": timezone.now()}
    ending = _Ending(user, place) if sitting.hand_over and sitting is not before.sitting else None
    with _writing():
        if not update(Table, {"id": place.table_id, "version": version}, {"version": place.version, **changes}):
            raise StaleError(version)
        if ending:
            ending.write()
        if place.ranked:
            ranked_table_moved.send(Table, place=place)
    recent.remember(place.table_id, changes["sitting"], sitting)
    return place


class _Ending:
    """All that a finished hand leaves behind, worked out before the transaction in which it is written."""

    def __init__(self, user: User, place: SeatedGame) -> None:
        sitting, number, ranked = place.sitting, place.sitting.table.number, place.ranked
        loaded, dealt_in = number == place.loaded_hand, place.chair in sitting.table.chairs
        bare = replace(sitting, players=tuple(replace(player, memory=None) for player in sitting.players))
        self._hand = Hand(table_id=place.table_id, number=number, phh=sitting.phh())
        self._hand.store(bare.to_json())
        self._keepsake = FinishedHand(user, sitting, place.chair, ranked=ranked, loaded=loaded) if dealt_in else None
        self._lesson = None if loaded else NoteTaking(user, sitting, place.chair, ranked=ranked)

    def write(self) -> None:
        insert(self._hand)
        if self._keepsake:
            self._keepsake.write(self._hand.table_id)
        if self._lesson:
            self._lesson.write()


@contextmanager
def _writing() -> Iterator[None]:
    """A transaction. SQLite has its writers poll, at up to 100 ms: a queue wakes each as soon as its turn comes."""
    queued = connection.vendor == "sqlite" and _sqlite_turn.acquire(timeout=1)  # after that, SQLite's own patience
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _sqlite_turn.release()
