"""A user's own part in each tournament. Their hands are in their notepad."""

from typing import Any
from uuid import UUID

from sidepot.web.core.downloads import rows_by_id, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends.models import Membership
from sidepot.web.play.tournaments import attendance
from sidepot.web.play.tournaments.models import Entrance

_NOBODY = 30_000  # no table has so many members


def export(user: User) -> dict[str, Any]:
    own = attendance.entrances_of(user)
    return {"tournaments": map(_entrance, rows_by_id(own, sorted(own.values_list("id", flat=True))))}


def adopt(guest: User, user: User) -> None:
    """Where both have entered, the guest's entry is given up. An entry takes the place of mere watching."""
    entered = Entrance.objects.filter(user=guest).exclude(entrant=None).values_list("tournament_id", flat=True)
    for watching in Entrance.objects.filter(user=user, entrant=None, tournament_id__in=list(entered)):
        _swap_places(guest, user, watching.tournament_id)
        watching.delete()
    shared = list(Entrance.objects.filter(user=user).values_list("tournament_id", flat=True))
    Entrance.objects.filter(user=guest).exclude(tournament_id__in=shared).update(user=user)


def _swap_places(guest: User, user: User, tournament_id: UUID) -> None:
    """At the tables that both are at. No two rows may name one member, even for a moment."""
    for played in Membership.objects.filter(user=guest, table__tournament=tournament_id):
        if watched := Membership.objects.filter(user=user, table=played.table_id).first():
            for row, member in (played, _NOBODY), (watched, played.member), (played, watched.member):
                Membership.objects.filter(id=row.id).update(member=member)


def _entrance(entrance: Entrance) -> dict[str, Any]:
    row = entrance.tournament
    about = {"id": str(row.id), "opened": row.created.isoformat(), **values_of(row, "title", "game", "players")}
    return about | values_of(entrance, "name", "place", "prize", "cost")
