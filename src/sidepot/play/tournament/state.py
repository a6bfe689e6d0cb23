"""The state of a tournament: its entrants, its tables, its clock and the order in which players went out."""

from copy import copy
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from sidepot.errors import InvalidError
from sidepot.play.live.bulletin import LevelClock
from sidepot.play.live.deal import Positions
from sidepot.play.tournament.prizes import split_pool
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Game, find_game

FORMAT = 1
NEWS_KEPT = 50

Topic: TypeAlias = Literal["entry", "level", "break", "move", "out", "bubble", "final", "winner"]


class Entrant(Struct, omit_defaults=True):
    """A person or a bot. One who re-enters is the same entrant, with one more entry."""

    id: int
    name: str
    bot: str | None = None
    portrait: str = ""
    entries: int = 1
    stack: int = 0  # after their last finished hand
    table: int | None = None  # a table's number. Once they are out, the one that they left or watch
    chair: int | None = None  # None before the start, and once they are out
    arriving: bool = False  # not yet dealt a hand at this table
    place: int | None = None  # it may still change, while entry is open
    prize: int | None = None  # once the place is final
    sitting_out: bool = False
    time_bank: float | None = None  # None until they have played
    resigned: bool = False  # their chips stay in play, and are blinded away
    removed: bool = False  # by the host, or with their account
    out_in: tuple[int, int] | None = None  # the numbers of the table and the hand in which a person lost their chips
    stays: bool = False  # to watch, once they are out
    watching_until: float = 0

    def is_present(self, now: float) -> bool:
        """In a seat, or watching."""
        return self.chair is not None or self.watching_until > now

    def does(self, verb: str) -> str:
        """Such as "Ann moves" and "You move", from "moves"."""
        return f"{self.name} {verb}" if self.name != "You" else f"You {'are' if verb == 'is' else verb[:-1]}"


class TournamentTable(Struct):
    number: int
    chairs: list[int | None]  # entrants
    hands: int = 0  # by which tables keep pace with each other
    positions: Positions | None = None  # of the last hand
    dealt: tuple[int, ...] = ()  # the entrants in the hand being played, by seat
    released: bool = False  # hand for hand, it has still to deal this round's

    @property
    def taken(self) -> list[int]:
        return [chair for chair, entrant in enumerate(self.chairs) if entrant is not None]

    @property
    def size(self) -> int:
        return len(self.chairs) - self.chairs.count(None)


class KnockOut(Struct, frozen=True):
    entrant: int
    table: int
    stack: int  # at the deal


class Hosting(Struct, frozen=True):
    """How a room runs it."""

    id: str = ""
    title: str = "Tournament"
    alone: bool = False  # one person against bots, for whom it waits
    ranked: bool = False
    clock: int = 0  # these three are as in `HouseRules`
    time_bank: int = 0
    pause: float = 0


class Announcement(Struct, frozen=True):
    number: int
    topic: Topic
    text: str
    tables: tuple[int, ...] = ()  # where it is heard. Empty is everywhere


class TournamentState(Struct):
    """The functions beside this change the one that they are given: `next_version` makes a copy for them."""

    structure: TournamentStructure
    capacity: int  # the most entrants that it takes
    hosting: Hosting = Hosting()
    host: int = 0  # an entrant
    format: int = FORMAT
    version: int = 1
    now: float = 0
    entrants: list[Entrant] = []  # by id
    tables: dict[int, TournamentTable] = {}  # by number
    tables_opened: int = 0
    live: tuple[int, ...] = ()  # the tables that are played turn by turn, as a `LiveTable` each
    round: int = 0  # the most hands that a table has dealt
    level: int = 1
    clock: LevelClock = LevelClock()
    paused_at: float | None = None
    break_until: float | None = None
    entry_open: bool = True
    hand_for_hand: bool = False
    unplaced: tuple[KnockOut, ...] = ()  # hand for hand, until every table has finished
    out: tuple[tuple[int, ...], ...] = ()  # entrants, the first out first. Those who tie are together
    over: bool = False
    news: tuple[Announcement, ...] = ()
    told: int = 0  # the last announcement that the live tables have been given

    @property
    def game(self) -> Game:
        return find_game(self.structure.game)

    @property
    def started(self) -> bool:
        return self.tables_opened > 0

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def open_seats(self) -> int:
        return self.capacity - len(self.entrants) if self.entry_open else 0

    @property
    def entries(self) -> int:
        return sum([entrant.entries for entrant in self.entrants])

    @property
    def pool(self) -> int:
        return self.entries * self.structure.buy_in

    @property
    def prizes(self) -> tuple[int, ...]:
        """From first place down, as the entries stand."""
        return split_pool(self.pool, len(self.entrants), self.structure.payouts)

    @property
    def left(self) -> int:
        """How many are still in."""
        return sum([table.size for table in self.tables.values()]) if self.started else len(self.entrants)

    @property
    def average_stack(self) -> int:
        return round(self.entries * self.structure.stack / self.left)

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.bot]

    @property
    def attended(self) -> set[int]:
        """The tables at which a person plays or watches. The others are played a whole hand at a time."""
        here = (one for one in self.people if not one.removed)
        present = (one for one in here if (one.stack and not one.resigned) or one.watching_until > self.now)
        return {person.table for person in present if person.table in self.tables}

    def announce(self, topic: Topic, text: str, *tables: int) -> None:
        if tables and not any(person.table in tables for person in self.people):
            return
        number = self.news[-1].number + 1 if self.news else 1
        self.news = (*self.news, Announcement(number, topic, text, tables))[-NEWS_KEPT:]

    def next_version(self, now: float) -> "TournamentState":
        entrants = [copy(entrant) for entrant in self.entrants]
        tables = {number: msgspec.structs.replace(one, chairs=[*one.chairs]) for number, one in self.tables.items()}
        return msgspec.structs.replace(self, entrants=entrants, tables=tables, version=self.version + 1, now=now)

    def to_text(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def from_text(text: str) -> "TournamentState":
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise InvalidError("this tournament was stored by a newer sidepot: upgrade to open it")
        return msgspec.json.decode(text, type=TournamentState)


class _Header(Struct):
    format: int
