"""What a person does with a table. Pages and the API both call these.

Each reads the table, works out the bots' replies outside any transaction, and then writes only if the version is
unchanged. So a thinking bot blocks nobody, and a double click or a second tab can't act twice.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID, uuid4

from django.dispatch import Signal
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Player, Sitting
from sidepot.play.sitting import Reputation
from sidepot.rules import Action
from sidepot.web.core.transactions import writing
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import hand_ended, recent, thinking
from sidepot.web.play.table.models import SeatedGame, StoredChair, StoredTable

# Sent with `place` inside the transaction of any move at a ranked table that ends no hand: for those, see `hand_ended`.
ranked_table_moved = Signal()
# Sent with `user` and `ranked` before a deal. The app that keeps the bots' notes answers with a `Reputation`.
reputation_wanted = Signal()

# Built once: the ORM takes longer to find these columns than SQLite takes to read them.
_PLACES = StoredChair.objects.values_list(
    "number", "table__version", "table__sitting", "table__ranked", "table__game_over", "table__loaded_hand"
)
_Step: TypeAlias = Callable[[SeatedGame], Sitting]


class BrowserOnlyError(SidepotError):
    status = 403

    def __init__(self) -> None:
        super().__init__("ranked games are played in the browser only")


class StaleError(SidepotError):
    status = 409

    def __init__(self, version: int) -> None:
        super().__init__(f"the table is not at version {version}: get it again")


def reputation(user: User, *, ranked: bool) -> Reputation:
    """What the bots know of this person from other games."""
    answers: list[tuple[Any, Any]] = reputation_wanted.send(None, user=user, ranked=ranked)
    return {bot: notes for _, known in answers for bot, notes in known.items()}


def open_table(user: User, game: str, bots: Sequence[str]) -> SeatedGame:
    """A cash game at the usual stakes."""
    players, reputations = [Player("You"), *map(Player.of_bot, bots)], {0: reputation(user, ranked=False)}
    return sit_down(user, Sitting.start(players, game, rebuys=True, reputations=reputations), chair=0)


def sit_down(user: User, sitting: Sitting, chair: int, *, ranked: bool = False) -> SeatedGame:
    """Store a sitting as a new table, with the user in this chair."""
    place = SeatedGame(uuid4(), 1, chair, sitting, ranked, sitting.game_over)
    writings = hand_ended.announce(user, place) if sitting.hand_over else []
    with writing():
        _store_new(user, place)
        for write in writings:
            write()
    thinking.after_move(user, place)
    return place


def resume(user: User, sitting: Sitting, chair: int) -> SeatedGame:
    """Open a saved game at a new table.

    Its hand can be loaded any number of times, and may come from a file. So it adds nothing to the opponents' notes,
    and if it is already over, it is not stored again.
    """
    place = SeatedGame(uuid4(), 1, chair, sitting, closed=sitting.game_over, loaded_hand=sitting.table.number)
    with writing():
        _store_new(user, place)
    thinking.after_move(user, place)
    return place


def _store_new(user: User, place: SeatedGame) -> None:
    table = StoredTable.objects.create(
        id=place.table_id,
        version=place.version,
        sitting=place.sitting.to_json(),
        game_over=place.closed,
        ranked=place.ranked,
        loaded_hand=place.loaded_hand,
    )
    StoredChair.objects.create(table=table, number=place.chair, user=user)


def look(user: User, table_id: UUID, *, by_program: bool = False) -> SeatedGame:
    if not (rows := _PLACES.filter(table=table_id, user=user.pk)):
        raise Http404("you have no such table")
    chair, version, stored, ranked, closed, loaded_hand = rows[0]
    if ranked and by_program:
        raise BrowserOnlyError
    return SeatedGame(table_id, version, chair, recent.sitting(table_id, stored), ranked, closed, loaded_hand)


def act(user: User, table_id: UUID, version: int, action: Action, *, by_program: bool = False) -> SeatedGame:
    return _move(user, table_id, version, lambda place: place.sitting.act(place.chair, action), by_program)


def deal(
    user: User, table_id: UUID, version: int, bots: Sequence[str] | None = None, *, by_program: bool = False
) -> SeatedGame:
    """`bots` changes the opponents: see `Sitting.next_hand`."""

    def next_hand(place: SeatedGame) -> Sitting:
        if place.ranked and bots is not None:
            raise IllegalError("the opponents at a ranked table can't be changed")
        return place.sitting.next_hand(bots, {place.chair: reputation(user, ranked=place.ranked)})

    return _move(user, table_id, version, next_hand, by_program)


def leave(user: User, table_id: UUID, version: int) -> SeatedGame:
    """Close the table for good. A hand in progress is folded first."""

    def fold(place: SeatedGame) -> Sitting:
        return place.sitting if place.sitting.hand_over else place.sitting.act(place.chair, Action.fold())

    return _advance(user, look(user, table_id), version, fold, closing=True)


def abandon(user: User, table_id: UUID) -> None:
    """Throw a practice game away. Its finished hands stay in the notepad."""
    table = get_object_or_404(StoredTable, id=table_id, chairs__user=user)
    if table.ranked:
        raise IllegalError("a ranked game can't be thrown away: cash out instead")
    table.delete()


def unfinished(user: User, most: int) -> list[StoredChair]:
    """The user's chairs at games that can go on, last played first."""
    chairs = StoredChair.objects.filter(user=user, table__game_over=False).order_by("-table__played")
    return list(chairs.prefetch_related("table")[:most])  # not joined: MySQL has no room to sort their JSON


def _move(user: User, table_id: UUID, version: int, step: _Step, by_program: bool) -> SeatedGame:
    """Where this process stored the last move, the table is not read first: the write checks that it is unchanged."""
    known, played = recent.last_move(table_id, user.pk)
    if known is None or known.version != version or known.ranked:
        return _advance(user, look(user, table_id, by_program=by_program), version, step)
    try:
        return _advance(user, known, version, step, last_played=played)
    except SidepotError as refusal:
        stored = look(user, table_id)
        if stored == known and not isinstance(refusal, StaleError):
            raise
    return _advance(user, stored, version, step)


def _advance(
    user: User,
    before: SeatedGame,
    version: int,
    step: _Step,
    closing: bool = False,
    last_played: datetime | None = None,
) -> SeatedGame:
    if before.version != version:
        raise StaleError(version)
    if before.closed and not before.sitting.game_over:
        raise IllegalError("you have cashed out of this game")
    sitting = step(before)
    place = replace(before, version=version + 1, sitting=sitting, closed=closing or sitting.game_over)
    stored, played = sitting.to_json(), timezone.now()
    # After a restore the same version may be another game, which the time of its last move tells.
    unchanged = {"id": place.table_id, "version": version} | ({"played": last_played} if last_played else {})
    ends_hand = sitting.hand_over and sitting is not before.sitting
    writings = hand_ended.announce(user, place) if ends_hand else []
    with writing():
        row = StoredTable.objects.filter(**unchanged)
        if not row.update(version=place.version, sitting=stored, game_over=place.closed, played=played):
            raise StaleError(version)
        for write in writings:
            write()
        if place.ranked and not ends_hand:
            ranked_table_moved.send(StoredTable, place=place)
    recent.remember(place.table_id, stored, sitting)
    recent.note_move(user.pk, place, played)
    thinking.after_move(user, place)
    return place
