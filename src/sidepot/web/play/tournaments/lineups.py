"""The bots that a form fills a field with, and the ranked sit-and-gos."""

from dataclasses import dataclass
from itertools import cycle, islice

from msgspec.structs import replace

from sidepot.bots import BOTS, DEFAULT_LINEUP
from sidepot.errors import InvalidError, quoted
from sidepot.play.tournament.presets import PRESETS
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Game

_DRAW = ("mirror", "nasty", "bluffer")
# A title, and the bots in turn. Those that don't play the game are left out.
FIELDS = {
    "locals": ("Easygoing", (*DEFAULT_LINEUP, *_DRAW)),
    "mixed": (
        "Mixed",
        ("grinder", "tourist", "nash-fast", "sticky", "timid", "pro", "gambler", *_DRAW),
    ),
    "sharks": ("Tough", ("nash-fast", "pro", "nash-fast", "goldfish")),
}


def field_of(kind: str, game: Game, size: int) -> list[str]:
    return list(islice(cycle([name for name in FIELDS[kind][1] if game.key in BOTS[name].games]), size))


@dataclass(frozen=True)
class SitAndGo:
    """Results are stored under its key, so one that changes needs a new key."""

    key: str
    name: str
    about: str
    structure: TournamentStructure
    bots: tuple[str, ...]


ALL_SIT_AND_GOS = "sit-and-gos"  # the key of the board for them all
_TURBO, _NINE = PRESETS["turbo"].structure, PRESETS["sit-and-go"].structure
SIT_AND_GOS = {
    one.key: one
    for one in (
        SitAndGo(
            "sng-turbo",
            "Three-handed turbo",
            "A few minutes, short stacks, and the winner takes all.",
            replace(_TURBO, buy_in=200),
            ("grinder", "gambler"),
        ),
        SitAndGo(
            "sng-locals",
            "The locals’ nine",
            "Each of the eight has a leak to find. Three places are paid.",
            replace(_NINE, buy_in=500),
            ("grinder", "sticky", "timid", "gambler", "tourist", "grinder", "timid", "tourist"),
        ),
        SitAndGo(
            "sng-sharks",
            "The sharks’ six",
            "They know what the bubble does to a stack. Two places are paid.",
            replace(_NINE, seats=6, buy_in=2000),
            ("nash-fast", "pro", "nash-fast", "pro", "nash-fast"),
        ),
    )
}


def find_sit_and_go(key: str) -> SitAndGo:
    if key not in SIT_AND_GOS:
        raise InvalidError(f"there is no sit-and-go {quoted(key)}: choose from {', '.join(SIT_AND_GOS)}")
    return SIT_AND_GOS[key]
