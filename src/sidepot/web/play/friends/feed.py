"""What the socket at `/api/tables/{id}/live` sends: the viewer's whole table, so no message needs an earlier one."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.http import Http404

from sidepot.play.live.table import LiveTable
from sidepot.web.core.live import room_time
from sidepot.web.core.live.feeds import Feed, Version, Viewer
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends import answers, visits
from sidepot.web.play.friends.models import Membership, SharedTable, is_shared
from sidepot.web.play.table import answers as own_answers
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable


@dataclass(frozen=True)
class _SharedSnapshot:
    table_id: UUID
    table: LiveTable
    invite: str | None
    members: dict[int, int]  # by user

    @property
    def version(self) -> Version:
        return (self.table.version,)

    def message(self, viewer: Viewer, since: Version | None) -> bytes:
        if (member := self.members.get(viewer.user_id)) is None:
            raise Http404("you have no such table")
        visit = visits.Visit(self.table_id, self.table, member, self.invite)
        visit.require_welcome(by_program=viewer.by_program)
        return msgspec.json.encode(answers.describe(visit, room_time.now(), "display" in viewer.query))


@dataclass(frozen=True)
class _OnePersonSnapshot:
    table_id: UUID
    version: Version

    def message(self, viewer: Viewer, since: Version | None) -> bytes:
        place = games.look(User(pk=viewer.user_id), self.table_id, by_program=viewer.by_program)
        return msgspec.json.encode(own_answers.describe(place, "display" in viewer.query))


def _versions(ids: Collection[UUID]) -> dict[UUID, Version]:
    shared = SharedTable.objects.filter(id__in=[one for one in ids if is_shared(one)])
    alone = StoredTable.objects.filter(id__in=[one for one in ids if not is_shared(one)])
    rows = [*shared.values_list("id", "version"), *alone.values_list("id", "version")]  # an empty list makes no query
    return {table_id: (version,) for table_id, version in rows}


def read(table_id: UUID) -> _SharedSnapshot | _OnePersonSnapshot | None:
    if not is_shared(table_id):
        version = _versions([table_id]).get(table_id)
        return _OnePersonSnapshot(table_id, version) if version else None
    # One query, so that the members are those of this version.
    rows = list(
        Membership.objects.filter(table=table_id).values_list("user", "member", "table__state", "table__invite")
    )
    if not rows:
        return None
    _, _, state, invite = rows[0]
    return _SharedSnapshot(table_id, visits.decoded(table_id, state), invite, {row[0]: row[1] for row in rows})


FEED = Feed("/api/tables/{key:uuid}/live", _versions, read)
