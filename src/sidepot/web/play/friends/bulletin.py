"""How a tournament stands, as one of its tables gives it."""

from typing import Annotated
from uuid import UUID

from pydantic import Field
from typing_extensions import TypedDict

from sidepot.play.live.bulletin import Bulletin, EntrantStatus
from sidepot.web.play.friends.models import tournament_table_id


class KnockOutSchema(TypedDict):
    table: UUID
    hand: int


class EntrantStatusSchema(TypedDict):
    table: Annotated[UUID | None, Field(description="Where you now play or watch. If it is another, go there.")]
    place: Annotated[int, Field(description="By your stack, while you are in.")]
    out: bool
    out_in: Annotated[KnockOutSchema | None, Field(description="The hand in which you lost your chips.")]
    prize: int | None
    may_re_enter: bool
    resigned: bool
    hosting: bool
    may_resume: bool


class BulletinSchema(TypedDict):
    """As of this table's last deal, result or announcement."""

    id: UUID
    title: str
    table_number: int
    alone: bool
    ranked: bool
    level: int
    big_blind_ante: int
    next_level: str
    hands_left: Annotated[int | None, Field(description="At this level, after this one, where levels go by hands.")]
    seconds_left: Annotated[float | None, Field(description="At this level, where levels go by minutes.")]
    clock_runs_for: Annotated[float | None, Field(description="Seconds, where the level's clock will stop by itself.")]
    break_seconds: float | None
    paused: bool
    hand_for_hand: bool
    over: bool
    closed: Annotated[bool, Field(description="Nobody plays or watches here, so this table is told no more.")]
    entrants: int
    left: int
    paid: int
    average: int
    next_prize: Annotated[int, Field(description="The lowest that is still to be won.")]
    you: Annotated[EntrantStatusSchema | None, Field(description="Null for a spectator.")]


def describe_bulletin(bulletin: Bulletin, member: int, now: float) -> BulletinSchema:
    tournament_id, clock, status = UUID(bulletin.tournament), bulletin.clock, bulletin.people.get(member)
    stops_at = now if clock.since is None else clock.until
    return BulletinSchema(
        id=tournament_id,
        title=bulletin.title,
        table_number=bulletin.table,
        alone=bulletin.alone,
        ranked=bulletin.ranked,
        level=bulletin.level,
        big_blind_ante=bulletin.big_blind_ante,
        next_level=bulletin.next_level,
        hands_left=bulletin.hands_left,
        seconds_left=seconds_to(bulletin.level_ends, clock.played(now)),
        clock_runs_for=seconds_to(stops_at, now),
        break_seconds=seconds_to(bulletin.break_until, now),
        paused=bulletin.paused,
        hand_for_hand=bulletin.hand_for_hand,
        over=bulletin.over,
        closed=bulletin.closed,
        entrants=bulletin.entrants,
        left=bulletin.left,
        paid=bulletin.paid,
        average=bulletin.average,
        next_prize=bulletin.next_prize,
        you=_status(status, tournament_id) if status else None,
    )


def seconds_to(moment: float | None, now: float) -> float | None:
    return None if moment is None else round(max(moment - now, 0), 2)


def _status(status: EntrantStatus, tournament_id: UUID) -> EntrantStatusSchema:
    out_in = status.out_in
    return EntrantStatusSchema(
        table=tournament_table_id(tournament_id, status.table) if status.table else None,
        place=status.place,
        out=status.out,
        out_in=KnockOutSchema(table=tournament_table_id(tournament_id, out_in[0]), hand=out_in[1]) if out_in else None,
        prize=status.prize,
        may_re_enter=status.may_re_enter,
        resigned=status.resigned,
        hosting=status.hosting,
        may_resume=status.may_resume,
    )
