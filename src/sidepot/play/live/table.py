"""The state of a live table: its terms, everyone who has come to it, and the hand being played."""

from copy import copy
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from sidepot.errors import IllegalError, InvalidError
from sidepot.play.live.bulletin import Bulletin
from sidepot.play.live.deal import DealtHand, Positions
from sidepot.play.sitting import Player, Sitting
from sidepot.play.stored import StoredDeck
from sidepot.rules import Game, Stakes, find_game

FORMAT = 1
LINES_KEPT = 50
NO_HOST = -1  # at a tournament's table
SKIPPING = 0.04  # of the usual pauses
STRIKES = 2  # time-outs in a row that sit a player out

Rebuys: TypeAlias = Literal["everyone", "bots", "nobody"]  # who buys in again without asking


class HouseRules(Struct, frozen=True):
    game: str
    chairs: int
    stakes: Stakes
    stack: int  # what a newcomer gets, and the most that anyone may top up to
    clock: int = 30  # seconds for each turn. With 0 the table waits
    time_bank: int = 30  # seconds more, for each person to spread over their turns
    pause: float = 4  # seconds between hands. The dealer's and the bots' pauses are shares of it
    rebuys: Rebuys = "bots"
    study: bool = False  # the coach may speak during a hand


class PreAction(Struct, frozen=True):
    """An action chosen ahead of one's turn. It lapses with the betting round."""

    action: Literal["check_fold", "call", "call_any"]
    chips: int = 0  # a call stands at this price only


class Member(Struct):
    """A person or a bot. One who has left keeps their line on the sheet, and comes back with the same chips."""

    id: int
    name: str
    bot: str | None = None
    bot_version: int | None = None
    memory: Any = None
    portrait: str = ""  # the address of a person's picture
    chair: int | None = None  # None for one who watches or has left
    stack: int = 0  # during a hand, as it was at the deal
    brought: int = 0
    hands: int = 0  # finished
    latest_hand: int | None = None  # the number of the last of those
    top_up_to: int = 0  # once this hand is over
    sitting_out: bool = False
    owes_blind: bool = False
    posts: bool = False  # would post a blind that is owed, and not wait for the big blind
    straddles: bool = False
    runs_twice: bool = False
    plan: PreAction | None = None
    plans_from: int = 0  # a plan made at an earlier version was for a decision that has passed
    time_bank: float = 0
    time_outs: int = 0  # in a row
    muted: bool = False
    removed: bool = False
    entrant: int | None = None  # in a tournament


class ChatLine(Struct, frozen=True):
    """Of chat or, with no speaker, of the dealer's news."""

    number: int
    speaker: int | None
    text: str


class LiveTable(Struct):
    """Change it only through `reducer.apply`, which works on a copy."""

    terms: HouseRules
    next_deck: StoredDeck  # shuffled early, so that it is committed to before it is dealt
    format: int = FORMAT
    version: int = 1
    now: float = 0  # of the last command
    members: list[Member] = []  # by id
    host: int = 0
    deal: DealtHand | None = None  # a finished hand stays on show for the pause
    hands: int = 0
    positions: Positions | None = None  # of the last hand
    turn: int = 1  # the version at which the present decision was first asked for
    turn_starts: float = 0  # once the dealer has caught up
    paused_at: float | None = None
    pause_is_long: bool = False  # so that anyone with a seat may end it
    ending: bool = False
    lines: tuple[ChatLine, ...] = ()
    bulletin: Bulletin | None = None  # at a tournament's table, which deals only when the tournament says so
    skipping: bool = False  # to the next hand

    @property
    def game(self) -> Game:
        return find_game(self.terms.game)

    @property
    def started(self) -> bool:
        return self.hands > 0

    @property
    def pause(self) -> float:
        return self.terms.pause * (SKIPPING if self.skipping else 1)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def playing(self) -> DealtHand | None:
        """The hand in progress."""
        return self.deal if self.deal and not self.deal.over else None

    @property
    def ended(self) -> bool:
        return self.ending and not self.playing

    @property
    def seated(self) -> dict[int, Member]:
        """By chair."""
        return {member.chair: member for member in self.members if member.chair is not None}

    @property
    def ready(self) -> dict[int, Member]:
        """By chair: those who can be dealt in, blinds aside."""
        return {chair: member for chair, member in self.seated.items() if member.stack and not member.sitting_out}

    @property
    def has_players(self) -> bool:
        """Bots don't play on by themselves."""
        ready = self.ready.values()
        return len(ready) > 1 and any(not member.bot for member in ready)

    @property
    def actor(self) -> Member | None:
        if self.deal is None or (seat := self.deal.hand.state.actor) is None:
            return None
        return self.members[self.deal.seats[seat].member]

    def member(self, number: int) -> Member:
        if not 0 <= number < len(self.members) or self.members[number].removed:
            raise IllegalError("there is no such player at this table")
        return self.members[number]

    def sitting(self) -> Sitting | None:
        """The hand on the table, in the form that scenes, the coach and the notepad take."""
        if (deal := self.deal) is None:
            return None
        players = [Player("")] * self.terms.chairs
        for chair, place in zip(deal.table.chairs, deal.seats, strict=True):
            member = self.members[place.member]
            players[chair] = Player(place.name, member.bot, member.bot_version, member.memory)
        return Sitting(deal.table, tuple(players), deal.deck, self.next_deck.sealed(), deal.hand)

    def say(self, text: str, speaker: Member | None = None) -> None:
        number = self.lines[-1].number + 1 if self.lines else 1
        line = ChatLine(number, speaker.id if speaker else None, text)
        self.lines = (*self.lines, line)[-LINES_KEPT:]

    def next_version(self, now: float) -> "LiveTable":
        members = [copy(member) for member in self.members]
        return msgspec.structs.replace(self, members=members, version=self.version + 1, now=now)

    def to_text(self) -> str:
        """Holds the decks: for storage, not for a player's eyes."""
        return msgspec.json.encode(self).decode()

    @staticmethod
    def from_text(text: str) -> "LiveTable":
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise InvalidError("this game was stored by a newer sidepot: upgrade to open it")
        return msgspec.json.decode(text, type=LiveTable)


class _Header(Struct):
    format: int
