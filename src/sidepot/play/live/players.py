"""What anyone at a live table can do. Those with a `do` are also the bodies of the API's commands."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.play.live import blinds, clock, dealing, seating
from sidepot.play.live.table import LiveTable, Member, PreAction
from sidepot.rules import Action, Show

LONGEST_LINE = 200
LONGEST_PAUSE = 60  # seconds


class TurnPassedError(SidepotError):
    """The command answers a question that is no longer being asked."""


def require_turn(table: LiveTable, version: int, since: int) -> None:
    """Chat, or somebody sitting down, makes no action stale: only the next decision does."""
    if not since <= version < table.version:
        raise TurnPassedError(f"the table is not at version {version}: get it again")


def require_open(table: LiveTable) -> None:
    if table.ending:
        raise IllegalError("this game is over")


def _require_seat(member: Member) -> None:
    if member.chair is None:
        raise IllegalError("you have no seat")


@dataclass(frozen=True)
class TakeTurn:
    version: int
    action: Action

    def run(self, table: LiveTable, member: Member) -> None:
        require_turn(table, self.version, table.turn)
        if table.actor is not member:
            raise IllegalError("it is not your turn" if table.playing else "no hand is being played")
        if table.paused:
            raise IllegalError("the game is paused")
        clock.charge_time_bank(table, member)
        member.time_outs = 0
        dealing.play(table, self.action)


@dataclass(frozen=True)
class ActAhead:
    """Choose before your turn, or with null take it back. A call of `chips` lapses if the price changes."""

    version: int
    action: Literal["check_fold", "call", "call_any"] | None
    chips: int = 0
    do: Literal["act_ahead"] = "act_ahead"

    def run(self, table: LiveTable, member: Member) -> None:
        require_turn(table, self.version, member.plans_from)
        deal = table.playing
        if deal is None or deal.seat_of(member.id) not in deal.hand.state.round.active:
            raise IllegalError("you have no more decisions in this hand")
        member.plan = PreAction(self.action, self.chips) if self.action else None
        member.time_outs = 0


@dataclass(frozen=True)
class Sit:
    """Take this seat, or any: at a full table, a bot's. One who has played here gets the chips that they left with."""

    seat: int | None = None
    do: Literal["sit"] = "sit"

    def run(self, table: LiveTable, member: Member) -> None:
        require_open(table)
        if member.chair is None:
            seating.sit(table, member, self.seat)


@dataclass(frozen=True)
class Leave:
    """Give up your seat, at any moment. Your hand is folded, unless you are all-in. You can still watch."""

    do: Literal["leave"] = "leave"

    def run(self, table: LiveTable, member: Member) -> None:
        if member.chair is not None:
            table.say(f"{member.name} leaves the game.")
            seating.stand(table, member)


@dataclass(frozen=True)
class SitOut:
    """Keep your seat, and get no cards from the next hand on. With false, come back.

    In a tournament you are still dealt in and post your blinds, and your hands are folded.
    """

    on: bool = True
    do: Literal["sit_out"] = "sit_out"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_seat(member)
        if table.bulletin and table.bulletin.people[member.id].resigned:
            raise IllegalError("you have given up this tournament")
        if self.on and not table.terms.clock:
            raise IllegalError("this table waits for you, so there is no need to sit out")
        member.sitting_out = self.on
        if not self.on:
            member.time_outs = 0


@dataclass(frozen=True)
class TopUp:
    """Rebuy or add chips, up to a stack of `to`: by default the buy-in. In a hand, they come once it is over."""

    to: int | None = None
    do: Literal["top_up"] = "top_up"

    def run(self, table: LiveTable, member: Member) -> None:
        require_open(table)
        _require_seat(member)
        most = table.terms.stack
        if not 1 <= (total := most if self.to is None else self.to) <= most:
            raise IllegalError(f"you can top up to a stack of {most:,} at most, and take no chips off the table")
        if table.playing and table.playing.seat_of(member.id) is not None:
            member.top_up_to = total
        else:
            dealing.top_up(table, member, total)


@dataclass(frozen=True)
class Prefer:
    """Standing choices: to `post` a blind and not wait for it, to `straddle`, and to `run_twice` when all-in."""

    post: bool | None = None
    straddle: bool | None = None
    run_twice: bool | None = None
    do: Literal["prefer"] = "prefer"

    def run(self, table: LiveTable, member: Member) -> None:
        if self.straddle and not blinds.allows_straddles(table):
            raise IllegalError(f"{table.game.name} has no straddle")
        if self.post is not None:
            member.posts = self.post
        if self.straddle is not None:
            member.straddles = self.straddle
        if self.run_twice is not None:
            member.runs_twice = self.run_twice


@dataclass(frozen=True)
class ShowCards:
    """Turn your cards over for everyone, once that hand is over and until the next is dealt."""

    hand: int
    do: Literal["show"] = "show"

    def run(self, table: LiveTable, member: Member) -> None:
        deal = table.deal
        if deal is None or deal.number != self.hand or (seat := deal.seat_of(member.id)) is None:
            raise IllegalError("you have no cards from that hand to show")
        if not deal.over:
            raise IllegalError("cards are shown once the hand is over")
        if not deal.hand.state.shown[seat]:
            table.deal = deal.after(Show(seat, deal.hand.holes[seat]))
            clock.restart_turn(table)  # time to look at them


@dataclass(frozen=True)
class Say:
    """A line of chat."""

    text: str
    do: Literal["say"] = "say"

    def run(self, table: LiveTable, member: Member) -> None:
        if member.muted:
            raise IllegalError("the host has muted you")
        if len(self.text) > LONGEST_LINE or not (text := seating.one_line(self.text)):
            raise InvalidError(f"a line of chat has 1 to {LONGEST_LINE} characters")
        table.say(text, member)


@dataclass(frozen=True)
class SetPace:
    """Alone in a tournament: the seconds between hands at this table."""

    pause: float
    do: Literal["pace"] = "pace"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_alone(table)
        if not 0 <= self.pause <= LONGEST_PAUSE:
            raise InvalidError(f"the pause between hands is 0 to {LONGEST_PAUSE} seconds")
        table.terms = replace(table.terms, pause=self.pause)


@dataclass(frozen=True)
class SkipAhead:
    """Alone in a tournament: the bots and the dealer hardly pause for the rest of that hand."""

    hand: int
    do: Literal["skip"] = "skip"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_alone(table)
        if table.deal and table.deal.number == self.hand:
            table.skipping, table.turn_starts = True, min(table.turn_starts, table.now)


def _require_alone(table: LiveTable) -> None:
    if not (table.bulletin and table.bulletin.alone):
        raise IllegalError("only one who is alone in a tournament sets its pace")


IN_A_TOURNAMENT = (TakeTurn, ActAhead, SitOut, ShowCards, Say, SetPace, SkipAhead)
