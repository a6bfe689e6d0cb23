"""Tournaments that are ready to play."""

from itertools import count
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from sidepot.errors import InvalidError
from sidepot.play.tournament.structure import MOST_ENTRANTS, TournamentStructure, has_big_blind_ante
from sidepot.rules import Game

SHORTEST_EVENING, LONGEST_EVENING = 0.5, 12  # hours
_LAST_BIG_BLINDS = 20  # a tournament ends at about the level where all its chips make so many
_SHORTEST_LEVEL = 4  # minutes
_HOME_STACKS = (10_000, 5000, 2500, 1500)  # at a big blind of 100
_BREAK_MINUTES = 5


class TournamentPreset(Struct, frozen=True):
    name: str
    entrants: int
    structure: TournamentStructure

    def at(self, game: Game) -> TournamentStructure:
        return fitted_to(self.structure, game)


PRESETS = {
    "turbo": TournamentPreset(
        "Three-handed turbo", 3, TournamentStructure(seats=3, stack=500, big_blind=20, level_hands=4)
    ),
    "sit-and-go": TournamentPreset(
        "Nine-handed sit-and-go", 9, TournamentStructure(big_blind=20, level_hands=9, ante_from=4)
    ),
    "45": TournamentPreset(
        "45-player field", 45, TournamentStructure(stack=3000, big_blind=40, level_hands=10, ante_from=3)
    ),
    "180": TournamentPreset(
        "180-player field", 180, TournamentStructure(stack=5000, big_blind=60, level_hands=10, ante_from=2)
    ),
}


def fitted_to(structure: TournamentStructure, game: Game) -> TournamentStructure:
    """For another game, which may seat fewer and have no big-blind ante."""
    ante_from = structure.ante_from if has_big_blind_ante(game) else None
    return replace(structure, game=game.key, seats=min(structure.seats, game.max_seats), ante_from=ante_from)


def home_game(players: int, hours: float, game: Game) -> TournamentStructure:
    """The deepest stacks, and then the longest levels, that end in time. It has a break about every hour."""
    if not 2 <= players <= MOST_ENTRANTS:
        raise InvalidError(f"a tournament has 2 to {MOST_ENTRANTS} players, not {players}")
    if not SHORTEST_EVENING <= hours <= LONGEST_EVENING:
        raise InvalidError(f"a home game lasts {SHORTEST_EVENING} to {LONGEST_EVENING} hours, not {hours:g}")
    minutes = hours * 60 - _BREAK_MINUTES * (ceil(hours) - 1)
    for stack in _HOME_STACKS:
        structure = TournamentStructure(stack=stack, big_blind=100, level_minutes=1, ante_from=3)
        levels = last_level(structure, players)
        if minutes / levels >= 2 * _SHORTEST_LEVEL:
            break
    length = max(round(minutes / levels), 1)
    evening = replace(
        structure,
        seats=min(players, game.max_seats) if players <= 10 else structure.seats,
        level_minutes=length,
        break_every=max(round(60 / length), 1) if hours > 1 else 0,
        break_minutes=_BREAK_MINUTES,
        late_levels=max(levels // 4, 1),
    )
    return fitted_to(evening, game)


def last_level(structure: TournamentStructure, entries: int) -> int:
    """The level at which it is likely to end."""
    chips = structure.stack * entries
    return next(level for level in count(1) if structure.level(level).stakes.big_blind * _LAST_BIG_BLINDS >= chips)
