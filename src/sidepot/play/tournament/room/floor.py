"""A tournament and its live tables: those at which a person plays or watches.

A live table plays a hand by itself. Between hands `walk` takes in the result, seats whoever has come, and deals the
next. So a person's action changes only their own table, however large the field.
"""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from sidepot.bots import BOTS
from sidepot.play.live import clock, dealing, house
from sidepot.play.live.bulletin import Bulletin
from sidepot.play.live.deal import DealtHand
from sidepot.play.live.table import NO_HOST, HouseRules, LiveTable, Member
from sidepot.play.tournament import hands, levels
from sidepot.play.tournament.room import bot_tables, bulletins
from sidepot.play.tournament.state import Entrant, TournamentState

# A table by its number, as it was last stored. None for one that has never been live.
ReadTable = Callable[[int], LiveTable | None]


def walk(tournament: TournamentState, read: ReadTable, random: Random) -> dict[int, LiveTable]:
    """Changes the tournament. Gives the next version of each live table that must change with it, by number."""
    if not tournament.started:
        return {}
    stored = {number: read(number) for number in tournament.live}
    tables = {number: table.next_version(tournament.now) for number, table in stored.items() if table}
    for number, table in tables.items():
        _hear_from(tournament, number, table)
    for number, table in tables.items():
        _take_in_hand(tournament, number, table)
    if not tournament.over:
        hands.settle(tournament)
    attended = set() if tournament.over else tournament.attended
    for number in sorted(attended - set(tables)):
        stored[number] = read(number)
        tables[number] = wake(tournament, number, stored[number], random)
    for number, table in tables.items():
        seat_players(tournament, number, table)
        bulletins.read_out(tournament, table)
        _deal_if_due(tournament, number, table, number in attended, random)
    tournament.live = tuple(sorted(attended | {number for number in tables if _is_dealt(tournament, number)}))
    changed = {number: table for number, table in tables.items() if _differs(tournament, stored[number], table)}
    for table in changed.values():
        bulletins.post(tournament, table)
        dealing.play_foregone_turns(table)
    tournament.told = tournament.news[-1].number if tournament.news else 0
    return changed


def due_at(tournament: TournamentState, breather: float = 0) -> float | None:
    """When it must next be walked, or have its bots' tables played. Live tables keep their own time.

    Tables of bots take a breather between their turns, unless they have fallen behind.
    """
    if not tournament.started or tournament.over:
        return None
    if tournament.paused_at is not None:
        return None if levels.pause_is_long(tournament) else tournament.paused_at + clock.LONG_PAUSE
    if due := bot_tables.due(tournament):
        keeping_up = tournament.live and not tournament.hand_for_hand and due[0].hands >= tournament.round - 1
        return tournament.now + breather * bool(keeping_up)
    moments = [tournament.break_until, levels.next_level_at(tournament)]
    if tournament.structure.level_minutes:  # room time runs only while something is due
        moments.append(tournament.clock.until)
    return min((moment for moment in moments if moment and moment > tournament.now), default=None)


def wake(tournament: TournamentState, number: int, dormant: LiveTable | None, random: Random) -> LiveTable:
    """It deals after one pause, in which a page has time to get there. Its bots may be a hand behind, and skip it."""
    hosting, structure, played = tournament.hosting, tournament.structure, tournament.tables[number]
    if not played.dealt:
        played.hands = tournament.round
    if dormant:
        table = dormant.next_version(tournament.now)
    else:
        stakes = levels.level_at(tournament, played).stakes
        timing = (hosting.clock, hosting.time_bank, hosting.pause)
        terms = HouseRules(structure.game, structure.seats, stakes, structure.stack, *timing, rebuys="nobody")
        table = LiveTable(terms, house.new_deck(random), now=tournament.now, host=NO_HOST)
    table.bulletin = Bulletin(hosting.id, number, counted=table.hands, heard=tournament.told)
    table.deal, table.turn, table.turn_starts = None, table.version, tournament.now + table.terms.pause / 2
    for member in table.members:
        if member.entrant is not None:
            member.chair = None
    return table


def seat_players(tournament: TournamentState, number: int, table: LiveTable) -> None:
    """Those who have left keep their place among the members, so that a person can still see where they went."""
    for member in table.members:
        if member.entrant is None:
            continue
        entrant = tournament.entrants[member.entrant]
        member.removed = entrant.removed
        if entrant.table != number or entrant.chair is None:
            member.chair, member.plan = None, None
    for entrant in tournament.entrants:
        present = entrant.is_present(tournament.now)
        if entrant.table != number or number not in tournament.tables or not present:
            continue
        member = next((one for one in table.members if one.entrant == entrant.id), None) or _add_member(table, entrant)
        if member.chair != entrant.chair:
            member.chair, member.sitting_out, member.time_outs = entrant.chair, entrant.sitting_out, 0
            member.time_bank = table.terms.time_bank if entrant.time_bank is None else entrant.time_bank
        member.sitting_out |= entrant.resigned
        if entrant.id not in tournament.tables[number].dealt:
            member.stack = entrant.stack


def with_members(table: LiveTable, deal: DealtHand) -> DealtHand:
    """A tournament's hand has entrants in its places, and a live table's has members."""
    members = {member.entrant: member.id for member in table.members}
    return replace(deal, places=tuple(place and replace(place, member=members[place.member]) for place in deal.places))


def _add_member(table: LiveTable, entrant: Entrant) -> Member:
    """In the place of a bot that has gone, so that a table's list stays short."""
    gone = (one for one in table.members if one.bot and one.chair is None)
    unseen = (one.id for one in gone if not table.deal or table.deal.seat_of(one.id) is None)
    number = next(unseen, len(table.members))
    version = BOTS[entrant.bot].version if entrant.bot in BOTS else None
    member = Member(number, entrant.name, entrant.bot, version, portrait=entrant.portrait, entrant=entrant.id)
    table.members[number : number + 1] = [member]
    return member


def _hear_from(tournament: TournamentState, number: int, table: LiveTable) -> None:
    """What a player takes along to another table."""
    for member in table.seated.values():
        assert member.entrant is not None
        if (entrant := tournament.entrants[member.entrant]).table == number:
            entrant.sitting_out, entrant.time_bank = member.sitting_out, member.time_bank


def _take_in_hand(tournament: TournamentState, number: int, table: LiveTable) -> None:
    """Once the dealer has pushed the pots, so that no news comes before the cards that make it."""
    assert table.bulletin
    deal = table.deal
    if _is_dealt(tournament, number) and deal and deal.over and table.turn_starts <= tournament.now:
        house.take_in(table, house.after_learning(table))
        table.bulletin = replace(table.bulletin, counted=deal.number)
        for place, stack in zip(deal.seats, deal.hand.state.stacks, strict=True):
            if place.person and not stack and (entrant := table.members[place.member].entrant) is not None:
                tournament.entrants[entrant].out_in = (number, deal.number)
        hands.finish(tournament, tournament.tables[number], deal.hand.state.stacks)


def _deal_if_due(tournament: TournamentState, number: int, table: LiveTable, attended: bool, random: Random) -> None:
    assert table.bulletin
    if not attended or _is_dealt(tournament, number) or (clock.due_at(table) or 0) > tournament.now:
        return
    if table.deal:
        table.deal, table.skipping = None, False
        table.turn, table.turn_starts = table.version, tournament.now
    if (played := tournament.tables[number]) not in hands.due_tables(tournament):
        table.bulletin = replace(table.bulletin, waiting=bulletins.why_waiting(tournament, number))
        return
    deal = hands.next_hand(tournament, played, table.next_deck)
    hands.begin(tournament, played, deal)
    table.terms, table.bulletin = replace(table.terms, stakes=deal.stakes), replace(table.bulletin, waiting="")
    table.turn, table.turn_starts = table.version, tournament.now
    dealing.put_on_table(table, with_members(table, deal), house.new_deck(random))


def _is_dealt(tournament: TournamentState, number: int) -> bool:
    return number in tournament.tables and bool(tournament.tables[number].dealt)


def _differs(tournament: TournamentState, before: LiveTable | None, table: LiveTable) -> bool:
    """Another table's hand changes the standings, but is no reason to disturb this one."""
    if before is None or replace(table, version=before.version, now=before.now) != before:
        return True
    return bulletins.is_out_of_date(tournament, table)
