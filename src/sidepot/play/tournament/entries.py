"""Entering a tournament, early, late or again, and its start."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live.seating import free_name
from sidepot.play.tournament import levels, places, seating
from sidepot.play.tournament.state import Entrant, Hosting, TournamentState
from sidepot.play.tournament.structure import MOST_ENTRANTS, TournamentStructure


def open_tournament(
    structure: TournamentStructure, capacity: int, now: float = 0, hosting: Hosting | None = None
) -> TournamentState:
    """With nobody in it yet."""
    if not 2 <= capacity <= MOST_ENTRANTS:
        raise InvalidError(f"a tournament has 2 to {MOST_ENTRANTS} players, not {capacity:,}")
    if structure.payouts and len(structure.payouts) > capacity:
        raise InvalidError(f"that pays {len(structure.payouts)} places, and there are only {capacity} players")
    return TournamentState(structure, capacity, hosting or Hosting(), now=now)


def enter(tournament: TournamentState, name: str, bot: str | None = None) -> Entrant:
    """Only one who plays alone may be called You."""
    if not tournament.entry_open:
        raise IllegalError("this tournament is over" if tournament.over else "entry to this tournament has closed")
    if len(tournament.entrants) >= tournament.capacity:
        raise IllegalError("this tournament is full")
    taken = [entrant.name for entrant in tournament.entrants] + ([] if tournament.hosting.alone else ["You"])
    entrant = Entrant(len(tournament.entrants), free_name(name, taken), bot)
    tournament.entrants.append(entrant)
    entrant.stack = tournament.structure.stack
    if tournament.started:
        _seat(tournament, entrant, f"{entrant.name} enters late.")
    return entrant


def start(tournament: TournamentState, random: Random) -> None:
    if len(tournament.entrants) < 2:
        raise IllegalError("a tournament needs two players: wait for a friend")
    seating.draw_seats(tournament, random)
    levels.run_clock(tournament)
    if not tournament.structure.late_levels:
        places.close_entry(tournament)


def may_re_enter(tournament: TournamentState, entrant: Entrant) -> bool:
    has_one_left = entrant.entries <= tournament.structure.re_entries
    return tournament.entry_open and has_one_left and not entrant.stack and not entrant.resigned


def re_enter(tournament: TournamentState, entrants: Iterable[Entrant]) -> None:
    """Each pays the buy-in again, gives up their place, and gets a new stack and a new seat."""
    for entrant in entrants:
        others = (tuple(other for other in tied if other != entrant.id) for tied in tournament.out)
        tournament.out = tuple(tied for tied in others if tied)
        entrant.entries += 1
        entrant.stack, entrant.place = tournament.structure.stack, None
        entrant.sitting_out, entrant.watching_until = False, 0
        _seat(tournament, entrant, f"{entrant.does('re-enters')}.")


def withdraw(tournament: TournamentState, entrant: Entrant) -> None:
    """Before the start. Those who entered later move up the list."""
    _pass_host_on(tournament, entrant)
    del tournament.entrants[entrant.id]
    tournament.host -= tournament.host > entrant.id
    for number, other in enumerate(tournament.entrants):
        other.id = number


def resign(tournament: TournamentState, entrant: Entrant) -> None:
    if entrant.stack and not entrant.resigned and not tournament.over:
        assert entrant.table
        tournament.announce("out", f"{entrant.does('gives')} up: those chips are blinded away.", entrant.table)
    entrant.resigned, entrant.sitting_out, entrant.watching_until = True, True, 0
    _pass_host_on(tournament, entrant)


def remove(tournament: TournamentState, entrant: Entrant) -> None:
    if tournament.started:
        resign(tournament, entrant)
        entrant.removed = True
    else:
        withdraw(tournament, entrant)


def forget(tournament: TournamentState, entrant: Entrant) -> None:
    """A person's account is gone. Their chips and place stay, so that the prizes add up, but not their name."""
    tournament.news = tuple(replace(line, text=line.text.replace(entrant.name, "A player")) for line in tournament.news)
    entrant.name, entrant.portrait = f"Former player {entrant.id + 1}", ""
    remove(tournament, entrant)


def _pass_host_on(tournament: TournamentState, entrant: Entrant) -> None:
    """With nobody to take over, nobody could end a pause."""
    if tournament.host != entrant.id:
        return
    if heirs := [one for one in tournament.people if not one.resigned and one is not entrant]:
        tournament.host = max(heirs, key=lambda heir: bool(heir.stack)).id
    elif tournament.paused:
        tournament.paused_at = None
        levels.run_clock(tournament)


def _seat(tournament: TournamentState, entrant: Entrant, news: str) -> None:
    seating.seat_latecomer(tournament, entrant)
    assert entrant.table
    tournament.announce("entry", news, entrant.table)
    places.give_places(tournament)
