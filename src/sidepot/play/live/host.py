"""What the host of a live table can do. Those with a `do` are also the bodies of the API's commands."""

from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from sidepot.bots import find_bot
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.play.live import clock, dealing, seating
from sidepot.play.live.players import require_open, require_turn
from sidepot.play.live.table import LiveTable, Member
from sidepot.play.news import stakes_in_words
from sidepot.play.stored import StoredDeck

MOST_CHIPS = 10**9  # in a stack or a forced bet
LONGEST_CLOCK = 600  # seconds


class HostOnlyError(SidepotError):
    pass


def add_bot(table: LiveTable, name: str) -> Member:
    bot = find_bot(name, table.game, table.terms.chairs)
    member = seating.add_member(table, bot.title[: seating.LONGEST_NAME])
    member.bot, member.bot_version = bot.name, bot.version
    return member


def may_resume(table: LiveTable, member: Member) -> bool:
    """A host who drops out during a pause doesn't take the game along."""
    return member.id == table.host or (table.pause_is_long and member.chair is not None)


def _require_host(table: LiveTable, member: Member) -> None:
    if member.id != table.host:
        raise HostOnlyError(f"only the host, {table.members[table.host].name}, can do that")


def _given(new: int | None, old: int) -> int:
    return old if new is None else new


def _person(table: LiveTable, number: int) -> Member:
    if (member := table.member(number)).bot:
        raise IllegalError(f"{member.name} is a bot")
    return member


@dataclass(frozen=True)
class Start:
    """Deal the first hand. The others follow by themselves."""

    version: int
    deck_after: StoredDeck

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        require_turn(table, self.version, table.turn)
        require_open(table)
        if table.playing:
            raise IllegalError("this hand is not over yet")
        if not table.started:
            if not table.has_players:
                raise IllegalError("a game needs two players: wait for a friend, or seat a bot")
            dealing.deal_hand(table, self.deck_after)


@dataclass(frozen=True)
class Pause:
    """Stop the game and its clock, for as long as you like. With false, go on."""

    on: bool = True
    do: Literal["pause"] = "pause"

    def run(self, table: LiveTable, member: Member) -> None:
        if self.on or not may_resume(table, member):
            _require_host(table, member)
        require_open(table)
        if not table.started:
            raise IllegalError("the game has not started")
        if self.on != table.paused:
            table.paused_at = table.now if self.on else None
            table.pause_is_long = False
            table.say(f"{member.name} {'pauses' if self.on else 'resumes'} the game.")
            clock.restart_turn(table)


@dataclass(frozen=True)
class ChangeTerms:
    """The stakes change with the next hand. What is left out stays, but a time bank of one turn follows the clock."""

    small_blind: int | None = None
    big_blind: int | None = None
    ante: int | None = None
    stack: int | None = None
    clock: int | None = None
    do: Literal["change"] = "change"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        require_open(table)
        before = table.terms
        stakes = replace(
            before.stakes,
            small_blind=_given(self.small_blind, before.stakes.small_blind),
            big_blind=_given(self.big_blind, before.stakes.big_blind),
            ante=_given(self.ante, before.stakes.ante),
        )
        stack, seconds = _given(self.stack, before.stack), _given(self.clock, before.clock)
        if stack < 1 or max(stack, stakes.big_blind, stakes.ante) > MOST_CHIPS:
            raise InvalidError(f"a buy-in is 1 to {MOST_CHIPS:,} chips, and no blind or ante is more")
        if not 1 <= seconds <= LONGEST_CLOCK:
            raise InvalidError(f"the clock gives 1 to {LONGEST_CLOCK} seconds")
        bank = seconds if before.time_bank == before.clock else before.time_bank
        table.terms = msgspec.structs.replace(before, stakes=stakes, stack=stack, clock=seconds, time_bank=bank)
        for one in table.members:
            one.time_bank = max(one.time_bank + bank - before.time_bank, 0)
        if stakes != before.stakes:
            table.say(f"From the next hand: {stakes_in_words(table.game, stakes)}.")
        if stack != before.stack:
            table.say(f"The buy-in is now {stack:,}.")
        if seconds != before.clock:
            table.say(f"The clock now gives {seconds} seconds.")
            clock.restart_turn(table)


@dataclass(frozen=True)
class SeatBot:
    """Put a bot in a free seat."""

    bot: str
    seat: int
    do: Literal["seat_bot"] = "seat_bot"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        require_open(table)
        name = find_bot(self.bot, table.game, table.terms.chairs).name
        gone = (other for other in table.members if other.bot == name and other.chair is None)
        seating.sit(table, next(gone, None) or add_bot(table, name), self.seat)


@dataclass(frozen=True)
class Remove:
    """Send a person away for good, or a bot once it has played its hand out."""

    member: int
    do: Literal["remove"] = "remove"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        if (other := table.member(self.member)) is member:
            raise IllegalError("you can't remove yourself: leave instead")
        if other.chair is not None or not other.bot:
            table.say(f"{member.name} removes {other.name}.")
            other.removed = not other.bot
            seating.stand(table, other)


@dataclass(frozen=True)
class Mute:
    """Keep a person out of the chat, and clear their lines. With false, let them back."""

    member: int
    on: bool = True
    do: Literal["mute"] = "mute"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        other = _person(table, self.member)
        if other.muted != self.on:
            other.muted = self.on
            table.say(f"{member.name} {'mutes' if self.on else 'unmutes'} {other.name}.")
            table.lines = tuple(line for line in table.lines if line.speaker != other.id)


@dataclass(frozen=True)
class HandOver:
    """Make another person the host."""

    member: int
    do: Literal["hand_over"] = "hand_over"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        if (heir := _person(table, self.member)) is not member:
            seating.make_host(table, heir)


@dataclass(frozen=True)
class End:
    """End the evening, once any hand in progress is over."""

    do: Literal["end"] = "end"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        if not table.ending:
            table.ending = True
            table.say("This is the last hand." if table.playing else f"{member.name} ends the game.")
            if table.paused:
                table.paused_at = None
                clock.restart_turn(table)


@dataclass(frozen=True)
class ChangeInvite:
    """Withdraw the link. With `on`, make a new one in its place. Those who have joined stay."""

    on: bool
    do: Literal["invite"] = "invite"

    def run(self, table: LiveTable, member: Member) -> None:
        _require_host(table, member)
        require_open(table)
