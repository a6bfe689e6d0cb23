"""What an entrant can ask of a tournament. Those with a `do` are also the bodies of the API's commands.

As at a live table, a command says what should be so: one that arrives twice buys in once.
"""

from dataclasses import dataclass
from random import Random
from typing import Literal, Protocol

from sidepot.errors import IllegalError
from sidepot.play.live.host import HostOnlyError
from sidepot.play.tournament import entries, hands, levels
from sidepot.play.tournament.state import Entrant, TournamentState


class TournamentCommand(Protocol):
    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None: ...


def require_host(tournament: TournamentState, entrant: Entrant) -> None:
    if entrant.id != tournament.host:
        raise HostOnlyError(f"only the host, {tournament.entrants[tournament.host].name}, can do that")


def _require_running(tournament: TournamentState) -> None:
    if tournament.over or not tournament.started:
        raise IllegalError("this tournament is over" if tournament.over else "this tournament has not started")


@dataclass(frozen=True)
class StartNow:
    """As the host: start without waiting for the open seats to fill."""

    do: Literal["start"] = "start"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        require_host(tournament, entrant)
        if not tournament.started:
            entries.start(tournament, random)


@dataclass(frozen=True)
class PauseTournament:
    """As the host: deal no more hands, and stop the level's clock. With false, go on, even from a break."""

    on: bool = True
    do: Literal["pause"] = "pause"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        if self.on or not levels.may_resume(tournament, entrant):
            require_host(tournament, entrant)
        _require_running(tournament)
        if self.on and not tournament.paused:
            tournament.paused_at = tournament.now
            tournament.announce("break", f"{entrant.does('pauses')} the tournament, after any hand in play.")
        elif not self.on and (tournament.paused or tournament.break_until):
            tournament.announce("break", f"{entrant.does('resumes')} the tournament.")
            tournament.paused_at = None
        levels.end_break(tournament)


@dataclass(frozen=True)
class ReEnter:
    """Once you are out, and while entry is open: buy in again, for a new stack."""

    do: Literal["re_enter"] = "re_enter"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        _require_running(tournament)
        if entrant.stack:
            return
        if not entries.may_re_enter(tournament, entrant):
            raise IllegalError("you have no re-entry left" if tournament.entry_open else "entry has closed")
        entries.re_enter(tournament, [entrant])


@dataclass(frozen=True)
class Resign:
    """Give up for good. Your chips stay in play, and are blinded away. Before the start, you just leave."""

    do: Literal["resign"] = "resign"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        if not tournament.started:
            entries.withdraw(tournament, entrant)
        elif not tournament.over:
            entries.resign(tournament, entrant)


@dataclass(frozen=True)
class Watch:
    """Once you are out: have a table played at your pace, for ten minutes from now. With false, it is hurried again."""

    table: int | None = None
    on: bool = True
    do: Literal["watch"] = "watch"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        if self.on:
            _require_running(tournament)
        if entrant.stack and not tournament.over:
            raise IllegalError("you are still in: you can watch once you are out")
        entrant.watching_until = tournament.now + hands.WATCHING if self.on else 0
        if self.on:
            entrant.table = table_to_watch(tournament, self.table, entrant.table)
        if hands.awaits_re_entry(tournament):
            entrant.resigned = True


@dataclass(frozen=True)
class RemovePlayer:
    """As the host: send a person away. After the start their chips stay in play, and are blinded away."""

    player: int
    do: Literal["remove"] = "remove"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        require_host(tournament, entrant)
        if not 0 <= self.player < len(tournament.entrants) or (other := tournament.entrants[self.player]).bot:
            raise IllegalError("there is no such person in this tournament")
        if other is entrant:
            raise IllegalError("you can't remove yourself: resign instead")
        if tournament.over:
            raise IllegalError("this tournament is over")
        entries.remove(tournament, other)


@dataclass(frozen=True)
class ChangeLink:
    """As the host: withdraw the link. With `on`, make a new one in its place. Those who have entered stay."""

    on: bool
    do: Literal["invite"] = "invite"

    def run(self, tournament: TournamentState, entrant: Entrant, random: Random) -> None:
        require_host(tournament, entrant)
        if tournament.hosting.alone:
            raise IllegalError("this tournament has no open seats, and so no link")


def table_to_watch(tournament: TournamentState, asked: int | None, last: int | None = None) -> int:
    """By default the last one, or else one with people at it."""
    if asked is not None and asked not in tournament.tables:
        raise IllegalError(f"table {asked} is not in play")
    choices = (asked, last, *tournament.live, *tournament.tables)
    return next(number for number in choices if number is not None and number in tournament.tables)
