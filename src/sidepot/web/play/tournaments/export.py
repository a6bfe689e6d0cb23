"""A user's own part in each tournament. Their hands are in their notepad."""

from typing import Any

from sidepot.web.core.downloads import rows_by_id, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.play.tournaments import attendance
from sidepot.web.play.tournaments.models import Entrance


def export(user: User) -> dict[str, Any]:
    own = attendance.entrances_of(user)
    return {"tournaments": map(_entrance, rows_by_id(own, sorted(own.values_list("id", flat=True))))}


def adopt(guest: User, user: User) -> None:
    """Where both have entered, the guest's entry is given up. An entry takes the place of mere watching."""
    entered = Entrance.objects.filter(user=guest).exclude(entrant=None).values_list("tournament_id", flat=True)
    Entrance.objects.filter(user=user, entrant=None, tournament_id__in=list(entered)).delete()
    shared = list(Entrance.objects.filter(user=user).values_list("tournament_id", flat=True))
    Entrance.objects.filter(user=guest).exclude(tournament_id__in=shared).update(user=user)


def _entrance(entrance: Entrance) -> dict[str, Any]:
    row = entrance.tournament
    about = {"id": str(row.id), "opened": row.created.isoformat(), **values_of(row, "title", "game", "players")}
    return about | values_of(entrance, "name", "place", "prize", "cost")
