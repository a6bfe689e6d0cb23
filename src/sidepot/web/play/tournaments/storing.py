"""Storing one step of a tournament: its own row, the tables that change with it, results and prizes, or none of them.

Each row is written only if its version is unchanged. Locks are taken in one order: the tournament, its tables by
number, and then those of `hand_ended.WriteOrder`.
"""

from collections.abc import Sequence
from random import SystemRandom
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from sidepot.play.live.table import LiveTable
from sidepot.play.news import ordinal
from sidepot.play.tournament import entries
from sidepot.play.tournament.room import floor
from sidepot.play.tournament.state import TournamentState
from sidepot.web.core.transactions import writing
from sidepot.web.play.friends import tables
from sidepot.web.play.friends.models import Membership, tournament_table_id
from sidepot.web.play.table.hand_ended import Writing
from sidepot.web.play.tournaments import ranked
from sidepot.web.play.tournaments.models import Entrance, StoredTournament

BREATHER = 0.025  # seconds between turns of the bots' tables, in which people have the process to themselves
RANDOM = SystemRandom()

# Sent with `key` and `due_at`, inside the transaction.
due_changed = Signal()


def store(before: TournamentState, tournament: TournamentState, writings: Sequence[Writing] = ()) -> bool:
    """`tournament` is the next version, which this walks first. False if a row is no longer as it was read."""
    key, stored = UUID(tournament.hosting.id), dict[int, LiveTable | None]()

    def read(number: int) -> LiveTable | None:
        stored[number] = tables.read(tournament_table_id(key, number))
        return stored[number]

    if not tournament.started and len(tournament.entrants) == tournament.capacity:
        entries.start(tournament, RANDOM)
    changed = sorted(floor.walk(tournament, read, RANDOM).items())
    steps = [(tournament_table_id(key, number), stored[number], table) for number, table in changed]
    columns = columns_of(tournament)
    with writing():
        held = StoredTournament.objects.filter(id=key, version=before.version).update(**columns)
        if not held or not all(tables.write_row(*step, step[-1].to_text()) for step in steps):
            transaction.set_rollback(True)
            return False
        for write in writings:
            write()
        for step in steps:
            let_in(key, *step)
        _record_results(key, before, tournament)
        for step in steps:
            for write in tables.keep_finished_hand(*step):
                write()
        due_changed.send(None, key=key, due_at=columns["due_at"])
    return True


def columns_of(tournament: TournamentState) -> dict[str, object]:
    return {
        "version": tournament.version,
        "state": tournament.to_text(),
        "due_at": floor.due_at(tournament, BREATHER),
        "players": len(tournament.entrants),
        "started": tournament.started,
        "over": tournament.over,
    }


def let_in(key: UUID, table_id: UUID, before: LiveTable | None, table: LiveTable) -> None:
    """The people who have come to a table may now see it."""
    known = {member.entrant for member in before.members} if before else set()
    new = {one.entrant: one.id for one in table.members if not one.bot and one.entrant not in {*known, None}}
    for user, entrant in Entrance.objects.filter(tournament=key, entrant__in=new).values_list("user", "entrant"):
        Membership.objects.update_or_create(table_id=table_id, user_id=user, defaults={"member": new[entrant]})


def _record_results(key: UUID, before: TournamentState, tournament: TournamentState) -> None:
    """A prize becomes known in exactly one version, so it is paid exactly once."""
    known = {person.id for person in before.people if person.prize is not None}
    for person in tournament.people:
        if person.prize is None or person.id in known:
            continue
        assert person.place
        own = Entrance.objects.filter(tournament=key, entrant=person.id)
        own.update(place=person.place, prize=person.prize, cost=person.entries * tournament.structure.buy_in)
        if tournament.hosting.ranked:
            entrance = own.select_related("tournament").get()
            finish = f"{ordinal(person.place)} of {len(tournament.entrants)}"
            ranked.pay(entrance.user_id, entrance.tournament, person.prize, finish)
