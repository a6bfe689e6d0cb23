"""What a tournament's table knows of its tournament. `play/tournament/room/bulletins.py` posts it, between hands."""

from msgspec import Struct


class LevelClock(Struct, frozen=True):
    """Seconds of play. Breaks and pauses don't count."""

    banked: float = 0
    since: float | None = None  # None while it is stopped. In a break, this is still to come
    until: float | None = None  # it stops by itself, where one person plays alone

    def played(self, now: float) -> float:
        if self.since is None:
            return self.banked
        return self.banked + max((now if self.until is None else min(now, self.until)) - self.since, 0)


class EntrantStatus(Struct, frozen=True):
    """Of a person who plays or has played at the table."""

    table: int | None  # where they now play or watch
    place: int  # by their stack, while they are in
    out: bool = False
    out_in: tuple[int, int] | None = None  # the numbers of the table and the hand
    prize: int | None = None
    may_re_enter: bool = False
    resigned: bool = False
    hosting: bool = False
    may_resume: bool = False


class Bulletin(Struct, frozen=True):
    tournament: str  # its id
    table: int
    title: str = ""
    alone: bool = False
    ranked: bool = False
    level: int = 1
    big_blind_ante: int = 0
    next_level: str = ""  # in words
    hands_left: int | None = None  # at this level, after the one on the table
    level_ends: float | None = None  # by the clock
    clock: LevelClock = LevelClock()
    break_until: float | None = None
    paused: bool = False
    hand_for_hand: bool = False
    over: bool = False
    entrants: int = 0
    left: int = 0
    paid: int = 0
    average: int = 0
    next_prize: int = 0  # the lowest that is still to be won
    waiting: str = ""  # why no hand is dealt
    closed: bool = False  # nobody plays or watches here, so it is told no more
    counted: int = 0  # the last hand that the tournament has taken in
    heard: int = 0  # the last announcement
    loaded_hand: int = 0  # the one that came from a save
    people: dict[int, EntrantStatus] = {}  # by member
