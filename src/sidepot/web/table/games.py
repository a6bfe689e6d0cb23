"""What a person does with a table. Pages and the API both call these.

Each reads the table, works out the bots' replies outside any transaction, and then writes only if the version is
unchanged. So a thinking bot blocks nobody, and a double click or a second tab can't act twice.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.accounts.models import User
from sidepot.web.notepad.keeping import Keepsake
from sidepot.web.notes.notebooks import Lesson, reputation
from sidepot.web.table.models import Chair, Hand, Table

# Sent with `place` inside the transaction that moves a ranked table, so its chips are counted with it or not at all.
ranked_table_moved = Signal()


class StaleError(SidepotError):
    def __init__(self, version: int) -> None:
        super().__init__(f"the table is not at version {version}: get it again")


@dataclass(frozen=True)
class Place:
    """One person's chair at one version of a table."""

    table_id: UUID
    version: int
    chair: int
    sitting: Sitting
    ranked: bool = False
    closed: bool = False  # nothing more can be played: the game is over, or the player has left
    loaded_hand: int = 0


def open_table(user: User, game: str, bots: Sequence[str]) -> Place:
    players = [Player("You"), *map(Player.of_bot, bots)]
    return sit_down(user, Sitting.start(players, game, reputations={0: reputation(user, ranked=False)}), chair=0)


def sit_down(user: User, sitting: Sitting, chair: int, *, ranked: bool = False) -> Place:
    """Store a sitting as a new table, with the user in this chair."""
    lesson, keepsake = Lesson(user, sitting, chair, ranked=ranked), Keepsake(user, sitting, chair, ranked=ranked)
    with transaction.atomic():
        place = _new_table(user, sitting, chair, ranked=ranked)
        _keep_finished_hand(place.table_id, sitting, keepsake)
        lesson.write()
    return place


def resume(user: User, sitting: Sitting, chair: int) -> Place:
    """Open a saved game at a new table.

    Its hand can be loaded any number of times, and may come from a file. So it adds nothing to the opponents' notes,
    and if it is already over, it is not stored again.
    """
    with transaction.atomic():
        return _new_table(user, sitting, chair, loaded_hand=sitting.table.number)


def _new_table(user: User, sitting: Sitting, chair: int, *, ranked: bool = False, loaded_hand: int = 0) -> Place:
    table = Table.objects.create(
        sitting=sitting.to_json(), game_over=sitting.game_over, ranked=ranked, loaded_hand=loaded_hand
    )
    Chair.objects.create(table=table, number=chair, user=user)
    return _place(table, chair, sitting)


def _place(table: Table, chair: int, sitting: Sitting) -> Place:
    return Place(table.id, table.version, chair, sitting, table.ranked, table.game_over, table.loaded_hand)


def look(user: User, table_id: UUID) -> Place:
    chair = get_object_or_404(Chair.objects.select_related("table"), table_id=table_id, user=user)
    return _place(chair.table, chair.number, Sitting.from_json(chair.table.sitting))


def act(user: User, table_id: UUID, version: int, action: Action) -> Place:
    return _advance(user, table_id, version, lambda place: place.sitting.act(place.chair, action))


def deal(user: User, table_id: UUID, version: int, bots: Sequence[str] | None = None) -> Place:
    """`bots` changes the opponents: see `Sitting.next_hand`."""

    def next_hand(place: Place) -> Sitting:
        if place.ranked and bots is not None:
            raise IllegalError("the opponents at a ranked table can't be changed")
        return place.sitting.next_hand(bots, {place.chair: reputation(user, ranked=place.ranked)})

    return _advance(user, table_id, version, next_hand)


def leave(user: User, table_id: UUID, version: int) -> Place:
    """Close the table for good. A hand in progress is folded first."""

    def fold(place: Place) -> Sitting:
        return place.sitting if place.sitting.hand_over else place.sitting.act(place.chair, Action.fold())

    return _advance(user, table_id, version, fold, closing=True)


def abandon(user: User, table_id: UUID) -> None:
    """Throw a practice game away. Its finished hands stay in the notepad."""
    table = get_object_or_404(Table, id=table_id, chairs__user=user)
    if table.ranked:
        raise IllegalError("a ranked game can't be thrown away: cash out instead")
    table.delete()


def unfinished(user: User, most: int) -> list[Chair]:
    """The user's chairs at games that can go on, last played first."""
    chairs = Chair.objects.filter(user=user, table__game_over=False).select_related("table")
    return list(chairs.order_by("-table__played")[:most])


def _advance(
    user: User, table_id: UUID, version: int, step: Callable[[Place], Sitting], closing: bool = False
) -> Place:
    before = look(user, table_id)
    if before.version != version:
        raise StaleError(version)
    if before.closed and not before.sitting.game_over:
        raise IllegalError("you have cashed out of this game")
    sitting = step(before)
    place = replace(before, version=version + 1, sitting=sitting, closed=closing or sitting.game_over)
    changes = {"sitting": sitting.to_json(), "game_over": place.closed, "played": timezone.now()}
    moved = sitting is not before.sitting
    teaches = moved and sitting.table.number != place.loaded_hand
    lesson = Lesson(user, sitting, place.chair, ranked=place.ranked) if teaches else None
    keepsake = Keepsake(user, sitting, place.chair, ranked=place.ranked, loaded=not teaches) if moved else None
    with transaction.atomic():
        if not Table.objects.filter(id=table_id, version=version).update(version=place.version, **changes):
            raise StaleError(version)
        if keepsake:
            _keep_finished_hand(table_id, sitting, keepsake)
        if place.ranked:
            ranked_table_moved.send(Table, place=place)
        if lesson:
            lesson.write()
    return place


def _keep_finished_hand(table_id: UUID, sitting: Sitting, keepsake: Keepsake) -> None:
    if sitting.hand_over:
        bare = replace(sitting, players=tuple(replace(player, memory=None) for player in sitting.players))
        Hand.objects.create(table_id=table_id, number=sitting.table.number, phh=sitting.phh(), sitting=bare.to_json())
        keepsake.write(table_id)
