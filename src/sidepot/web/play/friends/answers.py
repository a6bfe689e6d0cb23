"""The shared table that the API and the socket give: a one-person table's JSON, and more. Its cards are the scene's."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from sidepot.play.live import blinds, clock, host
from sidepot.play.live.scene import Outlook, occupants
from sidepot.play.live.table import LiveTable, Member
from sidepot.play.scene import NO_CHAIR
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.portraits import likeness
from sidepot.web.play.friends.bulletin import BulletinSchema, describe_bulletin
from sidepot.web.play.friends.visits import Visit, may_be_coached
from sidepot.web.play.table import recent
from sidepot.web.play.table.answers import AnyTableSchema, Display, table_of

Status = Literal["playing", "waiting", "sitting_out", "broke", "watching", "left"]


class MemberSchema(TypedDict):
    id: int
    name: str
    bot: str | None
    seat: int | None
    status: Annotated[Status, Field(description="One who is `waiting` waits for the big blind, or to post one.")]
    stack: Annotated[int, Field(description="After the last finished hand.")]
    brought: int
    hands: int
    muted: bool
    removed: bool


class OwnSchema(TypedDict):
    """What only you are told."""

    id: int
    post: bool
    straddle: bool
    run_twice: bool
    top_up_to: int
    ahead: Annotated[str | None, Field(description="What you have chosen ahead of your turn.")]
    to_call: Annotated[int | None, Field(description="As the bets stand, while you may still have a bet to answer.")]
    latest_hand: Annotated[int | None, Field(description="The number of the last hand that you finished here.")]
    may_show: bool
    may_resume: bool
    coached: bool


class TermsSchema(TypedDict):
    """For the next hand."""

    small_blind: int
    big_blind: int
    ante: int
    stack: int
    clock: int
    time_bank: int
    pause: float
    straddles: bool
    study: Annotated[bool, Field(description="The coach may advise anyone during a hand.")]


class TurnSchema(TypedDict):
    seat: int
    since: Annotated[int, Field(description="An action may name this version, or any later one.")]
    seconds: Annotated[float | None, Field(description="Until the time-out. Null where no clock runs.")]
    time_bank: Annotated[float, Field(description="How many of those are the time bank's.")]


class LineSchema(TypedDict):
    number: int
    member: Annotated[int | None, Field(description="Who said it, or null for the dealer's news.")]
    text: str


class SharedTableSchema(AnyTableSchema):
    seat: Annotated[int | None, Field(description="Your index in `seats`, or null for a spectator.")]
    invite: Annotated[str | None, Field(description="The code, for the host, unless it is withdrawn.")]
    started: bool
    paused: bool
    last_hand: bool
    host: Annotated[int, Field(description="A member's id, or -1 at a tournament's table.")]
    members: Annotated[list[MemberSchema], Field(description="Everyone who has come, by id.")]
    you: OwnSchema
    terms: TermsSchema
    turn: TurnSchema | None
    chat: Annotated[list[LineSchema], Field(description="The latest lines.")]
    tournament: Annotated[BulletinSchema | None, Field(description="At a tournament's table: how it stands.")]


class SharedPageSchema(SharedTableSchema):
    display: Display
    occupants: list[int | None]  # the member who is drawn in each seat


def describe(visit: Visit, now: float, for_page: bool) -> SharedTableSchema:
    """For msgspec to write."""
    table, outlook = visit.table, Outlook(visit.table, visit.member)
    with recent.frame_builder((visit.table_id, visit.member_id)) as builder:
        scene = outlook.scene(builder)
    plain, shown = table_of(visit.table_id, table.version, scene), occupants(table)
    for chair, member in enumerate(shown):
        if member and chair not in scene.deal_order:
            plain["seats"][chair]["stack"] = member.stack
    shared = SharedTableSchema(
        **plain,
        seat=None if scene.chair == NO_CHAIR else scene.chair,
        invite=visit.invite if visit.hosting else None,
        started=table.started,
        paused=table.paused,
        last_hand=table.ending,
        host=table.host,
        members=[_member(table, member) for member in table.members],
        you=_own(table, visit.member),
        terms=_terms(table),
        turn=_turn(table, now),
        chat=[LineSchema(number=line.number, member=line.speaker, text=line.text) for line in table.lines],
        tournament=describe_bulletin(table.bulletin, visit.member_id, now) if table.bulletin else None,
    )
    if not for_page:
        return shared
    portraits = [(member.portrait or likeness(member.bot)) if member else "" for member in shown]
    display = Display(scene=scene, portraits=portraits, positions=POSITION_NAMES, proof=outlook.proof())
    return SharedPageSchema(**shared, display=display, occupants=[member.id if member else None for member in shown])


def _member(table: LiveTable, member: Member) -> MemberSchema:
    return MemberSchema(
        id=member.id,
        name=member.name,
        bot=member.bot,
        seat=member.chair,
        status=_status(table, member),
        stack=member.stack,
        brought=member.brought,
        hands=member.hands,
        muted=member.muted,
        removed=member.removed,
    )


def _status(table: LiveTable, member: Member) -> Status:
    if member.chair is None:
        return "left" if member.brought or member.removed else "watching"
    if not member.stack:
        return "broke"
    if member.sitting_out:
        return "sitting_out"
    return "waiting" if member.owes_blind and not blinds.has_next_big_blind(table, member.chair) else "playing"


def _own(table: LiveTable, member: Member) -> OwnSchema:
    deal, to_call, may_show = table.deal, None, False
    if deal and (seat := deal.seat_of(member.id)) is not None:
        state = deal.hand.state
        may_show = state.over and not state.shown[seat]
        if state.legal and state.legal.kind == "bet" and seat in state.round.active and member.chair is not None:
            to_call = state.round.to_call(seat)
    return OwnSchema(
        id=member.id,
        post=member.posts,
        straddle=member.straddles,
        run_twice=member.runs_twice,
        top_up_to=member.top_up_to,
        ahead=member.plan.action if member.plan else None,
        to_call=to_call,
        latest_hand=member.latest_hand,
        may_show=may_show,
        may_resume=table.paused and host.may_resume(table, member),
        coached=may_be_coached(table),
    )


def _terms(table: LiveTable) -> TermsSchema:
    terms = table.terms
    return TermsSchema(
        small_blind=terms.stakes.small_blind,
        big_blind=terms.stakes.big_blind,
        ante=terms.stakes.ante,
        stack=terms.stack,
        clock=terms.clock,
        time_bank=terms.time_bank,
        pause=terms.pause,
        straddles=blinds.allows_straddles(table),
        study=terms.study,
    )


def _turn(table: LiveTable, now: float) -> TurnSchema | None:
    if table.deal is None or (actor := table.actor) is None:
        return None
    timed = table.terms.clock and not actor.bot and not table.paused
    seconds = round(max(clock.time_out_at(table, actor) - now, 0), 2) if timed else None
    chair = table.deal.chair_of(actor.id)
    assert chair is not None
    return TurnSchema(seat=chair, since=table.turn, seconds=seconds, time_bank=round(actor.time_bank, 2))
