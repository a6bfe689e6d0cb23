"""A tournament's time: its levels, its breaks and its pauses."""

from msgspec.structs import replace

from sidepot.play.live.bulletin import LevelClock
from sidepot.play.live.clock import LONG_PAUSE
from sidepot.play.tournament import places
from sidepot.play.tournament.state import Entrant, TournamentState, TournamentTable
from sidepot.play.tournament.structure import MOST_LEVELS, Level

SECONDS_A_HAND = 45  # what a round of hands counts for, where no person plays or watches
HURRIED_LEVEL = 10  # hands at most, once every person is out and nobody watches
LONGEST_HAND = 120  # seconds. Alone, no more of a hand counts, so the level waits for one who has left


def catch_up(tournament: TournamentState) -> None:
    """Ends a break, or begins the level and the break that are due."""
    structure, attended = tournament.structure, tournament.attended
    if tournament.break_until is not None and (tournament.break_until <= tournament.now or not attended):
        end_break(tournament)
    if (level := _level_due(tournament, attended)) <= tournament.level:
        return
    passed, tournament.level = range(tournament.level, level)[:MOST_LEVELS], level
    tournament.announce("level", f"Level {level}: {structure.level(level).in_words(tournament.game)}.")
    if level > structure.late_levels:
        places.close_entry(tournament)
    if attended and any(map(structure.has_break_after, passed)):
        tournament.break_until = tournament.now + 60 * structure.break_minutes
        tournament.announce("break", f"There is a break of {structure.break_minutes:g} min, after any hand in play.")
        run_clock(tournament)


def end_break(tournament: TournamentState) -> None:
    tournament.break_until = None
    run_clock(tournament)


def pause_is_long(tournament: TournamentState) -> bool:
    return tournament.paused_at is not None and tournament.paused_at + LONG_PAUSE <= tournament.now


def may_resume(tournament: TournamentState, entrant: Entrant) -> bool:
    """A host who drops out during a pause doesn't take the tournament along."""
    if entrant.id == tournament.host:
        return tournament.paused or tournament.break_until is not None
    return pause_is_long(tournament) and bool(entrant.stack)


def run_clock(tournament: TournamentState) -> None:
    """From now, or from the end of a break. In a pause it stands."""
    since = None if tournament.paused else tournament.break_until or tournament.now
    until = since + LONGEST_HAND if tournament.hosting.alone and since is not None else None
    tournament.clock = LevelClock(tournament.clock.played(tournament.now), since, until)


def count_unattended_round(tournament: TournamentState) -> None:
    """With nobody left to wait for, a slow structure is hurried, so that its end comes soon."""
    hurried = 60 * (tournament.structure.level_minutes or 0) / HURRIED_LEVEL if tournament.people else 0
    tournament.clock = replace(tournament.clock, banked=tournament.clock.banked + max(SECONDS_A_HAND, hurried))


def unattended_hand_counts_as(tournament: TournamentState) -> int:
    return max((tournament.structure.level_hands or 0) // HURRIED_LEVEL, 1) if tournament.people else 1


def level_at(tournament: TournamentState, table: TournamentTable) -> Level:
    """For its next hand. Where levels go by hands, a table that is behind still plays all of them."""
    structure = tournament.structure
    own = table.hands // structure.level_hands + 1 if structure.level_hands else tournament.level
    return structure.level(min(own, tournament.level))


def seconds_left(tournament: TournamentState, now: float) -> float | None:
    """At this level, where levels go by minutes."""
    minutes = tournament.structure.level_minutes
    return minutes and max(tournament.level * 60 * minutes - tournament.clock.played(now), 0)


def next_level_at(tournament: TournamentState) -> float | None:
    """Where levels go by minutes, and the clock will get there."""
    clock, minutes = tournament.clock, tournament.structure.level_minutes
    if minutes is None or clock.since is None:
        return None
    moment = clock.since + tournament.level * 60 * minutes - clock.banked
    return moment if clock.until is None or moment <= clock.until else None


def _level_due(tournament: TournamentState, attended: set[int]) -> int:
    structure = tournament.structure
    if structure.level_minutes:
        return int((tournament.clock.played(tournament.now) + 1e-3) // (60 * structure.level_minutes)) + 1
    assert structure.level_hands
    finished = {number: table.hands - bool(table.dealt) for number, table in tournament.tables.items()}
    if attended:
        return max(finished[number] for number in attended) // structure.level_hands + 1
    playable = [finished[number] for number, table in tournament.tables.items() if table.size > 1]
    return min(playable, default=0) // structure.level_hands + 1
