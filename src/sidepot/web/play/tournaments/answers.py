"""The tournament that the API gives. It has no cards: those are at its tables."""

from typing import Annotated
from uuid import UUID

from pydantic import Field
from typing_extensions import TypedDict

from sidepot.play.tournament import entries, levels
from sidepot.play.tournament.state import Entrant
from sidepot.web.play.friends.bulletin import seconds_to
from sidepot.web.play.tournaments.attendance import Attendance


class EntrantSchema(TypedDict):
    name: str
    bot: str | None
    table: Annotated[UUID | None, Field(description="Null before the start, and once they are out.")]
    table_number: int | None
    stack: Annotated[int, Field(description="After their last finished hand.")]
    entries: int
    place: Annotated[int | None, Field(description="Null while they are in. Players who tie have the same.")]
    prize: Annotated[int | None, Field(description="Null while they are in, and until entry has closed.")]


class TournamentSchema(TypedDict):
    id: UUID
    version: int
    title: str
    game: str
    invite: Annotated[str | None, Field(description="The code, for the host, unless it is withdrawn.")]
    started: bool
    over: bool
    paused: bool
    entry_open: bool
    open_seats: int
    hand_for_hand: bool
    level: int
    small_blind: int
    big_blind: int
    big_blind_ante: int
    seconds_left: Annotated[float | None, Field(description="At this level, where levels go by minutes.")]
    break_seconds: float | None
    buy_in: int
    pool: int
    prizes: Annotated[list[int], Field(description="From first place down, as the entries stand.")]
    you: Annotated[int | None, Field(description="Your index in `players`, or null for a spectator.")]
    host: int
    table: Annotated[UUID | None, Field(description="Yours, for `/tables/{id}`. Null once you are out.")]
    watching: Annotated[UUID | None, Field(description="The table that you watch.")]
    may_re_enter: bool
    players: Annotated[list[EntrantSchema], Field(description="In the order of their entry.")]
    news: Annotated[list[str], Field(description="The latest announcements.")]


def describe(found: Attendance, now: float, watching: UUID | None = None) -> TournamentSchema:
    tournament, entrant = found.tournament, found.entrant
    structure, playing = tournament.structure, bool(entrant and entrant.stack)
    level = structure.level(tournament.level)
    return TournamentSchema(
        id=found.id,
        version=tournament.version,
        title=tournament.hosting.title,
        game=structure.game,
        invite=found.invite if found.hosting else None,
        started=tournament.started,
        over=tournament.over,
        paused=tournament.paused,
        entry_open=tournament.entry_open,
        open_seats=tournament.open_seats,
        hand_for_hand=tournament.hand_for_hand,
        level=level.number,
        small_blind=level.stakes.forced_bets(tournament.game)[0],
        big_blind=level.stakes.big_blind,
        big_blind_ante=level.big_blind_ante,
        seconds_left=levels.seconds_left(tournament, now),
        break_seconds=seconds_to(tournament.break_until, now),
        buy_in=structure.buy_in,
        pool=tournament.pool,
        prizes=list(tournament.prizes),
        you=found.entrant_id,
        host=tournament.host,
        table=found.table_id if playing else None,
        watching=None if playing else found.table_id or watching,
        may_re_enter=bool(entrant and entries.may_re_enter(tournament, entrant)),
        players=[_entrant(found, one) for one in tournament.entrants],
        news=[line.text for line in tournament.news],
    )


def _entrant(found: Attendance, entrant: Entrant) -> EntrantSchema:
    number = entrant.table if entrant.stack and not entrant.place else None
    return EntrantSchema(
        name=entrant.name,
        bot=entrant.bot,
        table=found.id_of_table(number),
        table_number=number,
        stack=entrant.stack,
        entries=entrant.entries,
        place=entrant.place,
        prize=entrant.prize,
    )
