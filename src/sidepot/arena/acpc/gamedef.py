"""The game that both ends must agree on, since the protocol never sends it."""

import re
from dataclasses import dataclass
from pathlib import Path

from sidepot.arena.acpc.rules import start_hand
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.history.text import read_text
from sidepot.rules import GAMES, Hand, Rules, Setup, find_game
from sidepot.rules.setup import Chips, require_seats

_USUAL_STACK = 200  # big blinds
_MOST_CHIPS = 2**31 - 1  # a dealer counts in 32 bits
_NO_CAP = 255
_HOLDEM = {"numRounds": (4,), "numSuits": (4,), "numRanks": (13,), "numHoleCards": (2,), "numBoardCards": (0, 3, 1, 1)}
_KEYS = {
    key.lower(): key for key in (*_HOLDEM, "numPlayers", "stack", "blind", "raiseSize", "maxRaises", "firstPlayer")
}


@dataclass(frozen=True)
class GameDef:
    """Amounts are by position, which is the engine's seat."""

    rules: Rules
    stacks: Chips
    blinds: Chips
    caps: tuple[int, ...]  # by street

    def __post_init__(self) -> None:
        if not max(self.blinds) < min(self.stacks) <= max(self.stacks) <= _MOST_CHIPS:
            raise InvalidError(f"each stack must be more than the big blind, and {_MOST_CHIPS:,} chips at most")

    @classmethod
    def standard(cls, game: str, seats: int, stack: int | None = None) -> "GameDef":
        """The competition's own games. `stack` is in big blinds."""
        chosen = find_game(game)
        if chosen.key not in ("nlhe", "lhe"):
            raise InvalidError(f"ACPC has no {chosen.name.lower()}: choose nlhe or lhe")
        require_seats(chosen, seats)
        big, caps = (10, (3, 4, 4, 4)) if chosen.structure.fixed_sizes else (100, (_NO_CAP,) * 4)
        blinds = (big, big // 2) if seats == 2 else (big // 2, big, *[0] * (seats - 2))
        return cls(Rules.usual(chosen, big), (big * (_USUAL_STACK if stack is None else stack),) * seats, blinds, caps)

    @classmethod
    def read(cls, path: Path) -> "GameDef":
        try:
            return _defined(*_fields(read_text(path)))
        except SidepotError as error:
            raise InvalidError(f"{path}: {error}") from None

    @property
    def seats(self) -> int:
        return len(self.stacks)

    def setup(self, players: tuple[str, ...]) -> Setup:
        return Setup(self.rules, self.stacks, self.blinds, (0,) * self.seats, players)

    def start(self, players: tuple[str, ...]) -> Hand:
        return start_hand(self.setup(players), self.caps)


def _fields(text: str) -> tuple[bool, dict[str, Chips]]:
    """Whether the game is limit, and each key's numbers."""
    limit, fields = True, {}
    for number, line in enumerate(text.splitlines(), 1):
        plain = " ".join(line.partition("#")[0].lower().replace("=", " ").split())
        key, _, values = plain.partition(" ")
        if plain == "end gamedef":
            break
        if plain in ("limit", "nolimit"):
            limit = plain == "limit"
        elif key in _KEYS and re.fullmatch(r"[0-9]{1,10}( [0-9]{1,10})*", values):
            fields[_KEYS[key]] = tuple(map(int, values.split()))
        elif plain not in ("", "gamedef"):
            raise InvalidError(f"can't read line {number}, {quoted(line)}, as part of a game definition")
    return limit, fields


def _defined(limit: bool, fields: dict[str, Chips]) -> GameDef:
    def numbers(key: str, count: int, usual: int | None = None) -> Chips:
        if key not in fields and usual is not None:
            return (usual,) * count
        if len(fields.get(key, ())) < count:
            raise InvalidError(f"{key} needs {count} number{'s' * (count > 1)}")
        return fields[key][:count]

    def require(key: str, values: Chips, why: str, usual: int | None = None) -> None:
        if numbers(key, len(values), usual) != values:
            raise InvalidError(f"{why}, so {key} must be {' '.join(map(str, values))}")

    for key, values in _HOLDEM.items():
        require(key, values, "only hold'em is played")
    game, (seats,) = GAMES["lhe" if limit else "nlhe"], numbers("numPlayers", 1)
    require_seats(game, seats)
    blinds, caps = numbers("blind", seats), numbers("maxRaises", 4, _NO_CAP)
    if not (big_blind := max(blinds)):
        raise InvalidError("a blind must be above zero")
    small = big = big_blind
    unlimited = _MOST_CHIPS
    if limit:
        small, _, big, _ = sizes = numbers("raiseSize", 4)
        require("raiseSize", (small, small, big, big), "bets change size only on the turn")
        most = big_blind + sum(size * cap for size, cap in zip(sizes, caps, strict=True))
        unlimited = min(max(_USUAL_STACK * big_blind, most + 1), _MOST_CHIPS)
    # Hand histories have one cap for every street, so they are given the loosest.
    cap = max(caps[0], max(caps[1:]) - 1) if limit else None
    defined = GameDef(Rules(game, small, big, cap), numbers("stack", seats, unlimited), blinds, caps)
    first = defined.setup(("",) * seats).first_to_act + 1
    require("firstPlayer", (first, 1, 1, 1), "play starts left of the big blind and then left of the button", 1)
    return defined
