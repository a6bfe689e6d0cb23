"""Reading a shared table, for one of its members."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from cachetools import LRUCache
from django.http import Http404
from django.utils import timezone

from sidepot.errors import IllegalError, SidepotError
from sidepot.play.live.scene import Outlook
from sidepot.play.live.table import LiveTable, Member
from sidepot.web.people.accounts.models import User
from sidepot.web.play.friends.models import Membership, is_shared
from sidepot.web.play.table import games, recent
from sidepot.web.play.table.models import SeatedGame

# As in `table/recent.py`: safe to lose, and believed only where it agrees with the row.
_tables: LRUCache[UUID, tuple[str, LiveTable]] = LRUCache(recent.MOST_TABLES)
_lock = threading.Lock()


class ForbiddenError(SidepotError):
    status = 403


@dataclass(frozen=True)
class Visit:
    """One member at one version of a table."""

    table_id: UUID
    table: LiveTable
    member_id: int
    invite: str | None

    @property
    def member(self) -> Member:
        return self.table.members[self.member_id]

    @property
    def hosting(self) -> bool:
        return self.table.host == self.member_id

    def require_welcome(self, *, by_program: bool = False) -> "Visit":
        if by_program and self.table.bulletin and self.table.bulletin.ranked:
            raise games.BrowserOnlyError
        if self.member.removed:
            raise ForbiddenError("the host has removed you from this table")
        return self


def decoded(table_id: UUID, state: str) -> LiveTable:
    with _lock:
        known = _tables.get(table_id)
    if known and known[0] == state:
        return known[1]
    remember(table_id, state, table := LiveTable.from_text(state))
    return table


def remember(table_id: UUID, state: str, table: LiveTable) -> None:
    with _lock:
        _tables[table_id] = (state, table)


def look(user: User, table_id: UUID, *, by_program: bool = False) -> Visit:
    rows = Membership.objects.filter(table=table_id, user=user.pk).values_list(
        "member", "table__state", "table__invite"
    )
    for member, state, invite in rows:
        return Visit(table_id, decoded(table_id, state), member, invite).require_welcome(by_program=by_program)
    raise Http404("you have no such table")


def latest(user: User, most: int) -> list[Visit]:
    """The newest first. The states are read apart, since MySQL has no room to sort them."""
    own = Membership.objects.filter(user=user, table__tournament=None)
    ids = own.order_by("-id").values_list("id", flat=True)[:most]
    rows = sorted(Membership.objects.filter(id__in=list(ids)).select_related("table"), key=lambda row: -row.pk)
    visits = [Visit(row.table_id, decoded(row.table_id, row.table.state), row.member, row.table.invite) for row in rows]
    return [visit for visit in visits if not visit.member.removed]


def still_seated(user: User) -> Visit | None:
    """At the table that they last came to, if it was opened within a day and is not over."""
    lately = Membership.objects.filter(user=user, table__created__gte=timezone.now() - timedelta(days=1))
    last = latest(user, 1) if lately.exists() else []
    return next((visit for visit in last if visit.member.chair is not None and not visit.table.ended), None)


def at_tables(user: User, ids: Collection[UUID]) -> list[Visit]:
    """Those of them that the user has been at."""
    rows = Membership.objects.filter(user=user.pk, table__in=ids).values_list("table", "member", "table__state")
    return [Visit(table_id, decoded(table_id, state), member, None) for table_id, member, state in rows]


def seated_game(visit: Visit) -> SeatedGame:
    return seated_at(visit.table_id, visit.table, Outlook(visit.table, visit.member).chair)


def seated_at(table_id: UUID, table: LiveTable, chair: int) -> SeatedGame:
    if (sitting := table.sitting()) is None:
        raise IllegalError("no hand is being played")
    place = SeatedGame(table_id, table.version, chair, sitting, shared=True)
    if (bulletin := table.bulletin) is None:
        return place
    number = bulletin.tournament.partition("-")[0]
    return replace(place, ranked=bulletin.ranked, loaded_hand=bulletin.loaded_hand, tournament=number)


def at_any_table(user: User, table_id: UUID) -> SeatedGame:
    """The user's place at a shared table or at their own."""
    return seated_game(look(user, table_id)) if is_shared(table_id) else games.look(user, table_id)


def may_be_coached(table: LiveTable) -> bool:
    if table.bulletin and table.bulletin.ranked:
        return False
    return table.terms.study or (table.deal is not None and sum(place.person for place in table.deal.seats) == 1)


def for_coach(user: User, table_id: UUID, version: int | None = None) -> SeatedGame:
    """The same, where the coach may speak. Any version of the present turn stands for the table's own."""
    if not is_shared(table_id):
        return games.look(user, table_id)
    visit = look(user, table_id)
    if visit.table.bulletin and visit.table.bulletin.ranked:
        raise ForbiddenError("the coach is off in ranked play")
    if not may_be_coached(visit.table):
        raise ForbiddenError("the coach is silent in a hand that another person is in: review it afterwards")
    place = seated_game(visit)
    return replace(place, version=version) if version and visit.table.turn <= version < place.version else place
