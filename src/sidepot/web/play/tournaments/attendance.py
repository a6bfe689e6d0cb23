"""Reading a tournament, for one who has entered it or watches it."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from sidepot.play.tournament.room.bulletins import status_of
from sidepot.play.tournament.state import Entrant, TournamentState
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import invites
from sidepot.web.play.friends.models import tournament_table_id
from sidepot.web.play.friends.visits import ForbiddenError
from sidepot.web.play.table.games import BrowserOnlyError
from sidepot.web.play.tournaments.models import CODE_LENGTH, Entrance, StoredTournament


@dataclass(frozen=True)
class Attendance:
    """One user at one version of a tournament."""

    id: UUID
    tournament: TournamentState
    entrant_id: int | None  # None for a spectator
    invite: str | None

    @property
    def entrant(self) -> Entrant | None:
        return None if self.entrant_id is None else self.tournament.entrants[self.entrant_id]

    @property
    def hosting(self) -> bool:
        return self.entrant_id == self.tournament.host

    @property
    def table_id(self) -> UUID | None:
        """Where they play or watch."""
        number = status_of(self.tournament, self.entrant).table if self.entrant else None
        return self.id_of_table(number) if number in self.tournament.live else None

    def id_of_table(self, number: int | None) -> UUID | None:
        return None if number is None else tournament_table_id(self.id, number)


def look(user: User, tournament_id: UUID, *, by_program: bool = False) -> Attendance:
    rows = Entrance.objects.filter(tournament=tournament_id, user=user.pk)
    for entrant, state, invite in rows.values_list("entrant", "tournament__state", "tournament__invite"):
        found = Attendance(tournament_id, TournamentState.from_text(state), entrant, invite)
        if found.entrant and found.entrant.removed:
            raise ForbiddenError("the host has removed you from this tournament")
        if by_program and found.tournament.hosting.ranked:
            raise BrowserOnlyError
        return found
    raise Http404("you have no such tournament")


def is_for_tournament(code: str) -> bool:
    return len(code.strip()) == CODE_LENGTH


def invited_to(code: str) -> StoredTournament:
    if (row := StoredTournament.objects.filter(invite=invites.as_stored(code)).first()) is None:
        raise invites.NoInviteError
    return row


def entrances_of(user: User) -> QuerySet[Entrance]:
    """The newest first."""
    return Entrance.objects.filter(user=user).select_related("tournament").defer("tournament__state").order_by("-id")


def unfinished(user: User) -> QuerySet[Entrance]:
    return entrances_of(user).filter(tournament__over=False, prize=None)


def results(user: User) -> QuerySet[Entrance]:
    return entrances_of(user).exclude(prize=None)
