"""Changing a shared table. Pages, the API and the clock all call these.

Each reads the table, runs the reducer outside any transaction, and writes only if the version is unchanged. If it has
changed, the command is run again on the new table, where the reducer says whether it still makes sense.
"""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import SystemRandom
from uuid import UUID

from django.dispatch import Signal
from django.http import Http404

from sidepot.play.live import clock, host, house, reducer
from sidepot.play.live.players import TurnPassedError
from sidepot.play.live.table import HouseRules, LiveTable
from sidepot.web.core.live import room_time
from sidepot.web.core.live.clocks import Clock
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.core.transactions import writing
from sidepot.web.people.accounts.models import User
from sidepot.web.people.appearance import art
from sidepot.web.people.appearance.looks import look_of
from sidepot.web.play.friends import invites, visits
from sidepot.web.play.friends.feed import FEED
from sidepot.web.play.friends.models import Membership, SharedTable
from sidepot.web.play.friends.visits import ForbiddenError, Visit
from sidepot.web.play.table import hand_ended
from sidepot.web.play.table.hand_ended import Writing

_TRIES = 50  # each that fails was beaten by a write that held
_RANDOM = SystemRandom()

# Sent with `tournament_id` when one of its tables is due between hands, where the next step is the tournament's.
between_hands = Signal()


class TurnGoneError(TurnPassedError):
    status = 409


def open_table(
    user: User, name: str, terms: HouseRules, bots: Sequence[str], stacks: Sequence[int] | None = None
) -> Visit:
    table = reducer.open_table(terms, name, bots, house.new_deck(_RANDOM), room_time.now(), stacks)
    table.members[table.host].portrait = look_of(user).icon.url
    with writing():
        row = SharedTable.objects.create(version=table.version, state=table.to_text(), invite=invites.new_code())
        Membership.objects.create(table=row, user=user, member=table.host)
    return Visit(row.id, table, table.host, row.invite)


def join(user: User, code: str, name: str, *, watch: bool) -> Visit:
    return admit(user, partial(invites.table_for, code), name, watch=watch)


def admit(user: User, find_row: Callable[[], SharedTable], name: str, *, watch: bool) -> Visit:
    """One who has joined already is given their place as it is."""
    for _ in range(_TRIES):
        row = find_row()
        with suppress(Http404):
            return visits.look(user, row.id)
        before = visits.decoded(row.id, row.state)
        taken = {member.portrait for member in before.members if not member.removed}
        table = reducer.join(before, name, room_time.now(), watch=watch, portrait=free_portrait(user, taken))
        membership = Membership(table=row, user=user, member=table.members[-1].id)
        if _store(row.id, before, table, [membership.save]):
            return Visit(row.id, table, membership.member, row.invite)
    raise _too_busy()


def command(user: User, table_id: UUID, command: reducer.Command, *, by_program: bool = False) -> Visit:
    for _ in range(_TRIES):
        visit = visits.look(user, table_id, by_program=by_program)
        try:
            table = reducer.apply(visit.table, visit.member_id, command, room_time.now())
        except TurnPassedError as error:
            raise TurnGoneError(str(error)) from None
        except host.HostOnlyError as error:
            raise ForbiddenError(str(error)) from None
        writings: list[Writing] = []
        if isinstance(command, host.ChangeInvite):
            visit = replace(visit, invite=invites.new_code() if command.on else None)
            writings.append(partial(_store_invite, table_id, visit.invite))
        if _store(table_id, visit.table, table, writings):
            return replace(visit, table=table)
    raise _too_busy()


def start(user: User, table_id: UUID, version: int) -> Visit:
    return command(user, table_id, host.Start(version, house.new_deck(_RANDOM)))


def fire(table_id: UUID) -> None:
    """Does what is due. A bot thinks once, however often the table changes meanwhile."""
    if (table := read(table_id)) is None:
        return
    if table.bulletin and not table.playing:
        between_hands.send(None, tournament_id=UUID(table.bulletin.tournament))
    elif due := house.what_is_due(table, room_time.now(), _RANDOM):
        with suppress(TurnPassedError):
            _for_house(table_id, due, table)


CLOCK = Clock(SharedTable, fire)


def on_membership_deleted(instance: Membership, origin: object, **_: object) -> None:
    """A deleted account leaves its tables. The last to go takes the table along, unless it is a tournament's."""
    if getattr(origin, "model", type(origin)) is SharedTable:
        return
    table = read(instance.table_id)
    if (table and table.bulletin) or Membership.objects.filter(table=instance.table_id).exists():
        _for_house(instance.table_id, house.Forget(instance.member), table)
    else:
        SharedTable.objects.filter(id=instance.table_id).delete()


def _for_house(table_id: UUID, command: reducer.HouseCommand, table: LiveTable | None) -> None:
    for _ in range(_TRIES):
        if table is None or _store(table_id, table, reducer.apply_for_house(table, command, room_time.now())):
            return
        table = read(table_id)
    raise _too_busy()


def read(table_id: UUID) -> LiveTable | None:
    states = SharedTable.objects.filter(id=table_id).values_list("state", flat=True)
    return next((visits.decoded(table_id, state) for state in states), None)


def _store_invite(table_id: UUID, code: str | None) -> None:
    SharedTable.objects.filter(id=table_id).update(invite=code)


def _store(table_id: UUID, before: LiveTable, table: LiveTable, writings: Sequence[Writing] = ()) -> bool:
    """False if the row is no longer `before`."""
    writings = [*writings, *keep_finished_hand(table_id, before, table)]
    state = table.to_text()
    with writing():
        if not write_row(table_id, before, table, state):
            return False
        for write in writings:
            write()
    return True


def write_row(table_id: UUID, before: LiveTable | None, table: LiveTable, state: str) -> bool:
    """Inside a transaction. Only a tournament's table has no `before`, the first time."""
    due_at = clock.due_at(table)
    columns = {"version": table.version, "state": state, "due_at": due_at, "started": table.started}
    if before is None:
        assert table.bulletin
        SharedTable.objects.create(id=table_id, tournament=table.bulletin.tournament, **columns)
    elif not SharedTable.objects.filter(id=table_id, version=before.version).update(**columns):
        return False
    visits.remember(table_id, state, table)
    CLOCK.expect(table_id, due_at)
    FEED.changed(table_id)
    return True


def keep_finished_hand(table_id: UUID, before: LiveTable | None, table: LiveTable) -> list[Writing]:
    """For each person's notepad, if this change ends a hand or shows cards after one. By user, as the locks are."""
    deal, in_play = table.deal, before is None or before.playing or before.hands != table.hands
    if deal is None or not deal.over or (before and deal == before.deal):
        return []
    writings = []
    tell = hand_ended.tell_listeners if in_play else hand_ended.tell_of_shown_cards
    for row in Membership.objects.filter(table=table_id).select_related("user").order_by("user_id"):
        if (chair := deal.chair_of(row.member)) is not None:
            writings += tell(row.user, visits.seated_at(table_id, table, chair))
    return writings


def free_portrait(user: User, taken: Container[str]) -> str:
    """Their own icon, unless somebody has it and another is free."""
    own = look_of(user).icon.url
    icons = (own, *(icon.url for icon in art.choices("icons").values()))
    return next((icon for icon in icons if icon not in taken), own)


def _too_busy() -> TooMuchError:
    return TooMuchError("the table is too busy")
