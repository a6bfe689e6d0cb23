"""A tournament of one person, as a save. It may come from an uploaded file, so all of it is checked."""

from collections import Counter
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from sidepot.bots import find_bot
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.history.phh.notation import read_event
from sidepot.play.live import dealing, house
from sidepot.play.live.bulletin import LevelClock
from sidepot.play.live.deal import DealtHand, Positions
from sidepot.play.live.seating import one_line
from sidepot.play.live.table import LiveTable
from sidepot.play.stored import MAX_ACTIONS, Amount, Chair, Name, StoredDeck
from sidepot.play.tournament import entries, hands, levels, places, seating
from sidepot.play.tournament.room import bulletins, floor
from sidepot.play.tournament.state import Entrant, Hosting, KnockOut, TournamentState, TournamentTable
from sidepot.play.tournament.structure import MOST_ENTRANTS, MOST_LEVELS, MOST_RE_ENTRIES, TournamentStructure
from sidepot.rules import Act, find_game

FORMAT = 1

Count = Annotated[int, Meta(ge=0, le=10**8)]
Number = Annotated[int, Meta(ge=1, le=10**8)]


class SavedEntrant(Struct, omit_defaults=True):
    name: Name
    bot: Name | None
    entries: Annotated[int, Meta(ge=1, le=MOST_RE_ENTRIES + 1)]
    stack: Amount
    table: Number
    chair: Chair | None
    arriving: bool = False
    memory: Any = None  # of a bot at the person's table


class SavedTable(Struct):
    number: Number
    hands: Count
    positions: tuple[Chair, Chair, Chair] | None
    released: bool


class SavedHand(Struct):
    """At the person's table."""

    level: Number
    chairs: Annotated[list[Chair], Meta(min_length=2, max_length=10)]
    deck: StoredDeck
    moves: Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=MAX_ACTIONS)]


class SavedTournament(Struct):
    tournament: int  # its format
    title: Name
    structure: TournamentStructure
    entrants: Annotated[list[SavedEntrant], Meta(min_length=2, max_length=MOST_ENTRANTS)]
    tables: Annotated[list[SavedTable], Meta(min_length=1, max_length=MOST_ENTRANTS)]
    level: Number
    seconds: Annotated[float, Meta(ge=0, le=10**9)]  # of play
    entry_open: bool
    hand_for_hand: bool
    unplaced: list[tuple[Count, Number, Amount]]
    out: list[Annotated[list[Count], Meta(min_length=1)]]
    hand: SavedHand | None

    @property
    def person(self) -> SavedEntrant:
        return next(entrant for entrant in self.entrants if not entrant.bot)

    def to_json(self) -> dict[str, Any]:
        """Holds the deck: for storage, not for a player's eyes."""
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def is_tournament(stored: object) -> bool:
    return isinstance(stored, dict) and "tournament" in stored


def save(tournament: TournamentState, table: LiveTable, now: float) -> SavedTournament:
    """`table` is the person's."""
    if not tournament.hosting.alone:
        raise IllegalError("a tournament with other people can't be saved: its host can pause it")
    (person,) = tournament.people
    if tournament.over or not person.stack or person.resigned:
        raise IllegalError("you are no longer in this tournament, so there is nothing to save")
    assert table.bulletin
    assert person.table == table.bulletin.table
    memories = {member.entrant: member.memory for member in table.seated.values()}
    hand = None
    if table.deal and tournament.tables[person.table].dealt:
        decisions = [move for move in table.deal.moves if isinstance(read_event(move), Act)]
        hand = SavedHand(
            _level_of(tournament, table.deal), list(table.deal.table.chairs), table.deal.stored_deck, decisions
        )
    return SavedTournament(
        FORMAT,
        tournament.hosting.title,
        tournament.structure,
        [_saved_entrant(entrant, memories.get(entrant.id)) for entrant in tournament.entrants],
        [_saved_table(played) for played in tournament.tables.values()],
        tournament.level,
        tournament.clock.played(now),
        tournament.entry_open,
        tournament.hand_for_hand,
        [astuple(one) for one in tournament.unplaced],
        [list(tied) for tied in tournament.out],
        hand,
    )


def read_saved(stored: object) -> SavedTournament:
    """Safe on anything: what is not a tournament that could be played on is refused in words."""
    if isinstance(stored, dict) and isinstance(stored.get("tournament"), int) and stored["tournament"] > FORMAT:
        raise InvalidError("this tournament was saved by a newer sidepot: upgrade to open it")
    try:
        saved = msgspec.convert(stored, SavedTournament)
        _require_sound(saved)
        restore(saved, Hosting(), 0, Random(0))
    except (msgspec.ValidationError, UnicodeError, OverflowError):
        raise InvalidError("this tournament is damaged: a part of it is missing or unreadable") from None
    except SidepotError as error:
        raise InvalidError(f"this tournament is damaged: {error}") from None
    return saved


def restore(saved: SavedTournament, hosting: Hosting, now: float, random: Random) -> tuple[TournamentState, LiveTable]:
    """The tournament, and the person's table."""
    hosting = replace(hosting, title=saved.title, alone=True)
    tournament = entries.open_tournament(saved.structure, len(saved.entrants), now, hosting)
    for table in saved.tables:
        positions = table.positions and Positions(*table.positions)
        chairs: list[int | None] = [None] * saved.structure.seats
        played = TournamentTable(table.number, chairs, table.hands, positions, released=table.released)
        tournament.tables[table.number] = played
    for number, one in enumerate(saved.entrants):
        entrant = Entrant(number, one.name, one.bot, "", one.entries, one.stack, one.table, one.chair, one.arriving)
        tournament.entrants.append(entrant)
        if one.chair is not None:
            tournament.tables[one.table].chairs[one.chair] = number
    tournament.host, tournament.tables_opened = tournament.people[0].id, max(tournament.tables)
    tournament.round, tournament.level = max(table.hands for table in saved.tables), saved.level
    tournament.entry_open, tournament.hand_for_hand = saved.entry_open, saved.hand_for_hand
    tournament.unplaced = tuple(KnockOut(*one) for one in saved.unplaced)
    tournament.out, tournament.clock = tuple(map(tuple, saved.out)), LevelClock(saved.seconds)
    places.give_places(tournament)
    levels.run_clock(tournament)
    return tournament, _live_table(saved, tournament, random)


def _level_of(tournament: TournamentState, deal: DealtHand) -> int:
    """The next may have begun since the deal."""
    past = map(tournament.structure.level, range(min(tournament.level, MOST_LEVELS), 0, -1))
    return next(one.number for one in past if (one.stakes, one.big_blind_ante) == (deal.stakes, deal.big_blind_ante))


def _saved_entrant(one: Entrant, memory: Any) -> SavedEntrant:
    assert one.table
    return SavedEntrant(one.name, one.bot, one.entries, one.stack, one.table, one.chair, one.arriving, memory)


def _saved_table(table: TournamentTable) -> SavedTable:
    positions = astuple(table.positions) if table.positions else None
    return SavedTable(table.number, table.hands, positions, table.released)


def _live_table(saved: SavedTournament, tournament: TournamentState, random: Random) -> LiveTable:
    number = saved.person.table
    played, tournament.live = tournament.tables[number], (number,)
    deal = _deal(saved.hand, tournament, played) if saved.hand else None
    played.dealt = tuple(place.member for place in deal.seats) if deal else ()
    table = floor.wake(tournament, number, None, random)
    floor.seat_players(tournament, number, table)
    for member in table.members:
        assert member.entrant is not None
        member.memory = saved.entrants[member.entrant].memory
    if deal and saved.hand:
        assert table.bulletin
        table.terms = replace(table.terms, stakes=deal.stakes)
        table.bulletin = replace(table.bulletin, loaded_hand=deal.number)
        dealing.put_on_table(table, floor.with_members(table, deal), house.new_deck(random))
        for event in map(read_event, saved.hand.moves):
            if not isinstance(event, Act) or not table.deal or event.seat != table.deal.hand.state.actor:
                raise InvalidError("its hand does not follow from its deck")
            dealing.play(table, event.action)
        table.turn_starts = tournament.now
    bulletins.post(tournament, table)
    return table


def _deal(hand: SavedHand, tournament: TournamentState, played: TournamentTable) -> DealtHand:
    positions = played.positions
    if not positions or not played.hands or played.released or len(set(hand.chairs)) < len(hand.chairs):
        raise InvalidError("its hand does not fit its table")
    if not {positions.big_blind, positions.button} <= set(hand.chairs) <= set(played.taken):
        raise InvalidError("its button or blinds are at no player")
    if hand.level > tournament.level:
        raise InvalidError("its hand is of a level that has not begun")
    dealt = {chair: seating.at_chair(tournament, played, chair) for chair in hand.chairs}
    level = tournament.structure.level(hand.level)
    return hands.dealt_hand(tournament, played.hands, level, positions, dealt, hand.deck)


def _require_sound(saved: SavedTournament) -> None:
    structure, entrants, tables = saved.structure, saved.entrants, {table.number for table in saved.tables}
    names = {one.name for one in entrants if one.name == one_line(one.name)}
    if saved.tournament < 1 or len(names) < len(entrants) or saved.title != one_line(saved.title):
        raise InvalidError("its format or its names are wrong")
    if [bool(one.stack) for one in entrants if not one.bot] != [True]:
        raise InvalidError("it must have exactly one person, who is still in")
    if sum(one.stack for one in entrants) != structure.stack * sum(one.entries for one in entrants):
        raise InvalidError("its stacks don't add up to its entries")
    seats = [(one.table, one.chair) for one in entrants if one.chair is not None]
    seated = all(bool(one.stack) == (one.chair is not None) for one in entrants)
    chairs = [chair for _, chair in seats] + [chair for table in saved.tables for chair in table.positions or ()]
    if not seated or len(set(seats)) < len(seats) or max(chairs) >= structure.seats:
        raise InvalidError("not everyone who is in has a seat of their own")
    if {table for table, _ in seats} != tables or len(tables) < len(saved.tables):
        raise InvalidError("its players don't fit its tables")
    gone = [entrant for tied in saved.out for entrant in tied] + [one[0] for one in saved.unplaced]
    if sorted(gone) != [number for number, one in enumerate(entrants) if not one.stack]:
        raise InvalidError("not everyone who is out has one place")
    lone = {table.number for table in saved.tables if table.released} - _with_a_game(seats)
    if len(seats) < 2 or lone or (saved.entry_open if saved.hand_for_hand else saved.unplaced):
        raise InvalidError("it could not be played on")
    _require_bots(saved)


def _with_a_game(seats: list[tuple[int, int]]) -> set[int]:
    return {table for table, players in Counter(table for table, _ in seats).items() if players > 1}


def _require_bots(saved: SavedTournament) -> None:
    """One from elsewhere may seat a bot that this room doesn't have, or give one notes that it can't read."""
    game = find_game(saved.structure.game)
    for one in saved.entrants:
        if one.bot:
            find_bot(one.bot, game, saved.structure.seats).check_memory(one.memory)
