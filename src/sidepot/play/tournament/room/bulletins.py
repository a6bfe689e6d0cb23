"""What a tournament tells its live tables."""

from msgspec.structs import replace

from sidepot.play.live.bulletin import EntrantStatus
from sidepot.play.live.table import LiveTable
from sidepot.play.tournament import entries, hands, levels, places
from sidepot.play.tournament.state import Entrant, TournamentState


def post(tournament: TournamentState, table: LiveTable) -> None:
    assert table.bulletin
    number, structure = table.bulletin.table, tournament.structure
    played, prizes, left = tournament.tables.get(number), tournament.prizes, tournament.left
    level, hands_left = tournament.level, None
    if structure.level_hands and played:
        hand = played.hands + (not table.deal)  # the one on the table, or else the next
        level = min((hand - 1) // structure.level_hands + 1, level)
        hands_left = max(level * structure.level_hands - hand, 0)
    if not table.deal and played:
        table.terms = replace(table.terms, stakes=levels.level_at(tournament, played).stakes)
    closed = number not in tournament.live
    table.ending = tournament.over or played is None
    table.bulletin = replace(
        table.bulletin,
        title=tournament.hosting.title,
        alone=tournament.hosting.alone,
        ranked=tournament.hosting.ranked,
        level=level,
        big_blind_ante=(table.deal or structure.level(level)).big_blind_ante,
        next_level=structure.level(level + 1).in_words(tournament.game),
        hands_left=hands_left,
        level_ends=structure.level_minutes and level * 60 * structure.level_minutes,
        clock=tournament.clock,
        break_until=tournament.break_until,
        paused=tournament.paused,
        hand_for_hand=tournament.hand_for_hand,
        over=tournament.over,
        entrants=len(tournament.entrants),
        left=left,
        paid=len(prizes),
        average=tournament.average_stack,
        next_prize=prizes[:left][-1],
        waiting=why_waiting(tournament, number) if closed else table.bulletin.waiting,
        closed=closed,
        people=_people(tournament, table),
    )


def is_out_of_date(tournament: TournamentState, table: LiveTable) -> bool:
    """In what its people must know at once. The standings can wait for its next hand."""
    assert table.bulletin
    told, people = table.bulletin, _people(tournament, table)
    if any(_urgent(people[member]) != _urgent(status) for member, status in told.people.items()):
        return True
    closed = told.table not in tournament.live
    return (told.closed, told.paused, told.break_until) != (closed, tournament.paused, tournament.break_until)


def read_out(tournament: TournamentState, table: LiveTable) -> None:
    assert table.bulletin
    told = table.bulletin
    fresh = [line for line in tournament.news if line.number > told.heard]
    if heard := [line for line in fresh if not line.tables or told.table in line.tables]:
        for line in heard:
            table.say(line.text)
        table.bulletin = replace(told, heard=heard[-1].number)


def why_waiting(tournament: TournamentState, number: int) -> str:
    if tournament.over:
        return "The tournament is over."
    if number not in tournament.tables:
        return "This table is broken up."
    if number not in tournament.attended:
        return "Only bots are left at this table."
    if tournament.paused:
        return "The tournament is paused."
    if hands.awaits_re_entry(tournament):
        return "The tournament waits for you."
    if tournament.break_until is not None:
        return "This is a break."
    if tournament.hand_for_hand:
        return "Hand for hand: waiting for the other tables."
    return "Waiting for a player from another table."


def status_of(tournament: TournamentState, entrant: Entrant) -> EntrantStatus:
    present = entrant.is_present(tournament.now)
    return EntrantStatus(
        table=entrant.table if present and entrant.table in tournament.tables else None,
        place=entrant.place or places.standing(tournament, entrant.stack),
        out=not entrant.stack,
        out_in=None if entrant.stack else entrant.out_in,
        prize=entrant.prize,
        may_re_enter=entries.may_re_enter(tournament, entrant),
        resigned=entrant.resigned,
        hosting=tournament.host == entrant.id,
        may_resume=levels.may_resume(tournament, entrant),
    )


def _people(tournament: TournamentState, table: LiveTable) -> dict[int, EntrantStatus]:
    people = [(one.id, one.entrant) for one in table.members if not one.bot and one.entrant is not None]
    return {member: status_of(tournament, tournament.entrants[entrant]) for member, entrant in people}


def _urgent(status: EntrantStatus) -> EntrantStatus:
    return status if status.out else replace(status, place=0)
