"""Changing a tournament. Pages, the API and the clocks all call these.

Each reads it, runs the reducer outside any transaction, and tries again if another write came first.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import thread_time
from uuid import UUID, uuid4

from django.db.models import F
from django.http import Http404
from msgspec.structs import replace

from sidepot.bots import find_bot
from sidepot.errors import IllegalError
from sidepot.play.live.host import HostOnlyError
from sidepot.play.live.seating import LONGEST_NAME, clean_name
from sidepot.play.tournament import entries
from sidepot.play.tournament.room import bot_tables, commands, saved
from sidepot.play.tournament.state import Hosting, TournamentState
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.web.core.live import room_time
from sidepot.web.core.live.clocks import Clock
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.core.transactions import writing
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.ledger import bankroll_of
from sidepot.web.play.friends import invites, tables, visits
from sidepot.web.play.friends.models import SharedTable, tournament_table_id
from sidepot.web.play.table.hand_ended import Writing
from sidepot.web.play.tournaments import attendance, ranked, storing
from sidepot.web.play.tournaments.attendance import Attendance
from sidepot.web.play.tournaments.lineups import SitAndGo
from sidepot.web.play.tournaments.models import CODE_LENGTH, Entrance, StoredTournament
from sidepot.web.play.tournaments.storing import RANDOM

USUAL_CLOCK, USUAL_PAUSE = 30, 4  # seconds: for a turn, and between hands
MOST_SPECTATORS = 100
_TRIES = 50
# Seconds of the processor for the bots' tables at a time: while people play, and once they are all out.
_TURN, _HURRIED_TURN = 0.003, 0.02


def open_tournament(
    user: User,
    name: str,
    structure: TournamentStructure,
    bots: Sequence[str],
    open_seats: int,
    hosting: Hosting,
    *,
    stays: bool = False,
    lineup: str = "",
) -> Attendance:
    """With no open seats it starts at once. One who `stays` goes on watching once they are out."""
    hosting = replace(hosting, id=str(uuid4()), alone=not open_seats)
    tournament = entries.open_tournament(structure, 1 + len(bots) + open_seats, room_time.now(), hosting)
    _enter(tournament, user, name, stays)
    for bot in (find_bot(bot, tournament.game, structure.seats) for bot in bots):
        entries.enter(tournament, bot.title[:LONGEST_NAME], bot.name)
    with writing():
        row = _create(user, tournament, invites.new_code(CODE_LENGTH) if open_seats else None, lineup)
        if lineup:
            ranked.buy_in(user, row)
    walk(row.id)
    return attendance.look(user, row.id)


def open_ranked(user: User, offer: SitAndGo) -> Attendance:
    bankroll_of(user)
    hosting = Hosting(title=offer.name, ranked=True, pause=USUAL_PAUSE)
    return open_tournament(user, "You", offer.structure, offer.bots, 0, hosting, stays=True, lineup=offer.key)


def load(user: User, save: saved.SavedTournament) -> UUID:
    """As a new tournament. Gives the person's table."""
    key = uuid4()
    tournament, table = saved.restore(save, Hosting(str(key), pause=USUAL_PAUSE), room_time.now(), RANDOM)
    tournament.people[0].stays = True
    table_id = tournament_table_id(key, save.person.table)
    with writing():
        _create(user, tournament)
        tables.write_row(table_id, None, table, table.to_text())
        storing.let_in(key, table_id, None, table)
    walk(key)
    return table_id


def save(user: User, table_id: UUID) -> saved.SavedTournament:
    """The two rows are read apart, and agree if the tournament is the same before and after."""
    for _ in range(_TRIES):
        if (bulletin := visits.look(user, table_id).table.bulletin) is None:
            raise IllegalError("a table with other people can't be saved: its host can pause it")
        if bulletin.ranked:
            raise IllegalError("a ranked game can't be saved: it waits for you on the home page")
        found = attendance.look(user, UUID(bulletin.tournament))
        table = visits.look(user, found.table_id or table_id).table
        if StoredTournament.objects.filter(id=found.id, version=found.tournament.version).exists():
            return saved.save(found.tournament, table, room_time.now())
    raise _too_busy()


def join(user: User, code: str, name: str, *, watch: bool, stays: bool = False) -> Attendance:
    """One who has entered already is given their place as it is."""
    for _ in range(_TRIES):
        row = attendance.invited_to(code)
        with suppress(Http404):
            if (found := attendance.look(user, row.id)).entrant or watch:
                return found
        before = TournamentState.from_text(row.state)
        tournament = before.next_version(room_time.now())
        if watch and row.entrances.filter(entrant=None).count() >= MOST_SPECTATORS:
            raise IllegalError(f"{MOST_SPECTATORS} are watching this tournament, which is the most")
        entrant = None if watch else _enter(tournament, user, name, stays)
        known_as = clean_name(name) if entrant is None else tournament.entrants[entrant].name
        if storing.store(before, tournament, [partial(_write_entrance, row.id, user, entrant, known_as)]):
            return Attendance(row.id, tournament, entrant, row.invite)
    raise _too_busy()


def command(user: User, key: UUID, command: commands.TournamentCommand, *, by_program: bool = False) -> UUID | None:
    """Gives the table at which the user now plays or watches."""
    for _ in range(_TRIES):
        found = attendance.look(user, key, by_program=by_program)
        if found.entrant_id is None:
            return _as_spectator(user, found, command)
        tournament = found.tournament.next_version(room_time.now())
        entrant = tournament.entrants[found.entrant_id]
        try:
            command.run(tournament, entrant, RANDOM)
        except HostOnlyError as error:
            raise visits.ForbiddenError(str(error)) from None
        writings: list[Writing] = []
        if isinstance(command, commands.ChangeLink):
            writings.append(partial(_write_invite, key, invites.new_code(CODE_LENGTH) if command.on else None))
        if len(tournament.entrants) < len(found.tournament.entrants):
            gone = command.player if isinstance(command, commands.RemovePlayer) else found.entrant_id
            writings.append(partial(_withdraw, key, gone))
        if storing.store(found.tournament, tournament, writings):
            return Attendance(key, tournament, entrant.id, None).table_id if tournament.started else None
    raise _too_busy()


def walk(tournament_id: UUID, **_: object) -> None:
    """Does what is due at its live tables."""
    _for_house(tournament_id, lambda tournament: ())


def fire(key: UUID) -> None:
    """The same, after a turn of the bots' tables."""
    _for_house(key, _play_bots)


CLOCK = Clock(StoredTournament, fire)


def on_due_changed(key: UUID, due_at: float | None, **_: object) -> None:
    CLOCK.expect(key, due_at)


def on_entrance_deleted(instance: Entrance, origin: object, **_: object) -> None:
    """A deleted account leaves its tournaments. The last entrant to go takes the tournament along."""
    key, number = instance.tournament_id, instance.entrant
    if number is None or getattr(origin, "model", type(origin)) in (StoredTournament, Entrance):
        return

    def forget(tournament: TournamentState) -> Sequence[Writing]:
        entries.forget(tournament, tournament.entrants[number])
        return () if tournament.started else [partial(_withdraw, key, number)]

    if not _delete_if_deserted(key):
        _for_house(key, forget)


def on_tournament_deleted(instance: StoredTournament, **_: object) -> None:
    SharedTable.objects.filter(tournament=instance.id).delete()


def _enter(tournament: TournamentState, user: User, name: str, stays: bool) -> int:
    portrait = tables.free_portrait(user, {person.portrait for person in tournament.people})
    entrant = entries.enter(tournament, name)
    entrant.portrait, entrant.stays = portrait, stays
    return entrant.id


def _create(user: User, tournament: TournamentState, invite: str | None = None, lineup: str = "") -> StoredTournament:
    """It is due at once, so that it is walked even if this process dies first."""
    hosting, host = tournament.hosting, tournament.entrants[tournament.host]
    columns = storing.columns_of(tournament) | {"due_at": tournament.now, "invite": invite, "lineup": lineup}
    row = StoredTournament.objects.create(id=UUID(hosting.id), title=hosting.title, game=tournament.game.key, **columns)
    Entrance.objects.create(tournament=row, user=user, entrant=host.id, name=host.name)
    return row


def _as_spectator(user: User, found: Attendance, command: commands.TournamentCommand) -> UUID:
    """They can watch any table that is live."""
    if not isinstance(command, commands.Watch) or not command.on:
        raise visits.ForbiddenError("you have not entered this tournament")
    live = found.tournament.live
    if (number := command.table or next(iter(live), None)) is None or number not in live:
        raise IllegalError("a spectator can watch only a table at which a person is playing")
    table_id = tournament_table_id(found.id, number)
    name = Entrance.objects.get(tournament=found.id, user=user).name[:LONGEST_NAME]
    return tables.admit(user, partial(SharedTable.objects.get, id=table_id), name, watch=True).table_id


def _for_house(key: UUID, step: Callable[[TournamentState], Sequence[Writing]]) -> None:
    for _ in range(_TRIES):
        if (state := StoredTournament.objects.filter(id=key).values_list("state", flat=True).first()) is None:
            return
        before = TournamentState.from_text(state)
        tournament = before.next_version(room_time.now())
        if storing.store(before, tournament, step(tournament)):
            return
    raise _too_busy()


def _play_bots(tournament: TournamentState) -> Sequence[Writing]:
    until = thread_time() + (_TURN if tournament.live else _HURRIED_TURN)
    while bot_tables.play_next(tournament, RANDOM) and thread_time() < until:
        pass
    return ()


def _write_entrance(key: UUID, user: User, entrant: int | None, name: str) -> None:
    Entrance.objects.update_or_create(tournament_id=key, user=user, defaults={"entrant": entrant, "name": name})


def _write_invite(key: UUID, code: str | None) -> None:
    StoredTournament.objects.filter(id=key).update(invite=code)


def _withdraw(key: UUID, number: int) -> None:
    """Before the start, those who entered later move up the list."""
    Entrance.objects.filter(tournament=key, entrant=number).delete()
    Entrance.objects.filter(tournament=key, entrant__gt=number).update(entrant=F("entrant") - 1)
    _delete_if_deserted(key)


def _delete_if_deserted(key: UUID) -> bool:
    if deserted := not Entrance.objects.filter(tournament=key).exclude(entrant=None).exists():
        StoredTournament.objects.filter(id=key).delete()
    return deserted


def _too_busy() -> TooMuchError:
    return TooMuchError("the tournament is too busy")
