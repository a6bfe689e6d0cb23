"""Who sits where: the draw, the blinds' way round a table, and the balancing and breaking of tables."""

from math import ceil
from random import Random

from sidepot.play.live.blinds import HandSeating, clockwise, in_a_row, moved_on
from sidepot.play.tournament.state import Entrant, TournamentState, TournamentTable


def draw_seats(tournament: TournamentState, random: Random) -> None:
    order = random.sample(tournament.entrants, len(tournament.entrants))
    tables = [_open_table(tournament) for _ in range(ceil(len(order) / tournament.structure.seats))]
    for index, entrant in enumerate(order):
        chair, table = divmod(index, len(tables))
        _put(entrant, tables[table], chair)


def next_lineup(tournament: TournamentState, table: TournamentTable) -> HandSeating:
    """The big blind moves on by one player. A newcomer whose chair is due the small blind waits for one hand."""
    taken, last, size = table.taken, table.positions, len(table.chairs)
    if last is None:
        return HandSeating(in_a_row(taken, taken[1], size), taken)
    big_blind = clockwise(taken, last.big_blind, size)[0]
    if not tournament.game.blinds:
        return HandSeating(in_a_row(taken, big_blind, size), taken)
    newcomers = [chair for chair in taken if at_chair(tournament, table, chair).arriving]
    waits = len(taken) > 2 and last.big_blind in newcomers
    dealt = [chair for chair in taken if not (waits and chair == last.big_blind)]
    if len(dealt) == 2 and big_blind not in newcomers:  # heads-up, whoever has no big blind has the small one
        big_blind = next((chair for chair in dealt if chair in newcomers), big_blind)
    return HandSeating(moved_on(last, dealt, big_blind, size), dealt)


def at_chair(tournament: TournamentState, table: TournamentTable, chair: int) -> Entrant:
    entrant = table.chairs[chair]
    assert entrant is not None
    return tournament.entrants[entrant]


def seat_latecomer(tournament: TournamentState, entrant: Entrant) -> None:
    table = _shortest(tournament)
    _arrive(entrant, table if None in table.chairs else _open_table(tournament))


def unseat(tournament: TournamentState, entrant: Entrant) -> None:
    assert entrant.table is not None
    assert entrant.chair is not None
    tournament.tables[entrant.table].chairs[entrant.chair] = None
    entrant.chair = None


def rebalance(tournament: TournamentState) -> None:
    """As far as it can be done now: nobody is taken from a table in mid-hand."""
    while _has_spare_table(tournament) and (idle := _idle(tournament)):
        attended = tournament.attended
        _break(tournament, min(idle, key=lambda table: (table.number in attended, table.size, -table.number)))
    while idle := _idle(tournament):
        most = max(table.size for table in tournament.tables.values())
        fullest, shortest = max(idle, key=lambda table: (table.size, table.number)), _shortest(tournament)
        if fullest.size < most or most - shortest.size < 2:
            return
        due = at_chair(tournament, fullest, next_lineup(tournament, fullest).positions.big_blind)
        _move(tournament, due, shortest)


def _idle(tournament: TournamentState) -> list[TournamentTable]:
    return [table for table in tournament.tables.values() if not table.dealt]


def _shortest(tournament: TournamentState) -> TournamentTable:
    return min(tournament.tables.values(), key=lambda table: table.size)


def _has_spare_table(tournament: TournamentState) -> bool:
    return tournament.left <= (len(tournament.tables) - 1) * tournament.structure.seats


def _open_table(tournament: TournamentState) -> TournamentTable:
    tournament.tables_opened += 1
    table = TournamentTable(tournament.tables_opened, [None] * tournament.structure.seats, tournament.round)
    tournament.tables[table.number] = table
    return table


def _break(tournament: TournamentState, table: TournamentTable) -> None:
    tournament.announce("move", f"Table {table.number} is broken up.", table.number)
    others = [other for other in tournament.tables.values() if other is not table]
    for chair in table.taken:
        _move(tournament, at_chair(tournament, table, chair), min(others, key=lambda other: other.size))
    del tournament.tables[table.number]
    for watcher in tournament.people:
        if watcher.table == table.number and watcher.watching_until > tournament.now:
            watcher.table = others[0].number
    if len(others) == 1:
        tournament.announce("final", f"This is the final table: {tournament.left} are left.")


def _move(tournament: TournamentState, entrant: Entrant, target: TournamentTable) -> None:
    assert entrant.table is not None
    source = entrant.table
    unseat(tournament, entrant)
    _arrive(entrant, target)
    news = f"{entrant.does('moves')} from table {source} to table {target.number}."
    tournament.announce("move", news, source, target.number)


def _arrive(entrant: Entrant, table: TournamentTable) -> None:
    """At the worst position: the free chair that the big blind reaches first."""
    free = [chair for chair, taken in enumerate(table.chairs) if taken is None]
    _put(entrant, table, clockwise(free, table.positions.big_blind if table.positions else -1, len(table.chairs))[0])
    entrant.arriving = True


def _put(entrant: Entrant, table: TournamentTable, chair: int) -> None:
    table.chairs[chair] = entrant.id
    entrant.table, entrant.chair = table.number, chair
