"""What a match is to be, and its division into chunks. A chunk's hands depend only on the seed and its number."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from sidepot.arena.referee import Referee, defines
from sidepot.arena.sources import SourceFile, sources_of
from sidepot.bots import Bot
from sidepot.bots.loading import anchored, load_bot
from sidepot.bots.registry import BOTS, require_plays
from sidepot.bots.turn import guarded
from sidepot.errors import InvalidError, quoted
from sidepot.rules import Setup, Stakes, Table, find_game
from sidepot.rules.setup import require_seats

BotSpec = str | type[Bot]

MAX_HANDS = 10**10
MAX_STACK = 100_000  # big blinds
_LEAST_CHUNKS = 20
_LARGEST_CHUNK = 250  # rotations
_LONGEST_MEMORY = 5000  # hands, for a bot that learns


@dataclass(frozen=True)
class Plan:
    specs: tuple[BotSpec, ...]
    names: tuple[str, ...]  # told apart
    game: str
    rotations: int  # each plays one deck once for every way of turning the seats
    chunk_size: int  # rotations
    stack: int  # big blinds
    seed: int
    learning: bool
    clock: float
    sources: tuple[SourceFile, ...] = ()
    raw: bool = False  # takes no luck out, beyond duplicate deals
    faces: bool | None = None
    keep_hands: bool = False
    keep_style: bool = False

    @classmethod
    def make(
        cls,
        bots: Sequence[BotSpec],
        game: str,
        hands: int,
        stack: int,
        seed: int | None,
        clock: float,
        **switches: bool | None,
    ) -> "Plan":
        if isinstance(bots, str):
            raise InvalidError('give a list of bots, like ["tight", "weak"]')
        chosen = find_game(game)
        require_seats(chosen, len(bots))
        require_range("hands", hands, MAX_HANDS)
        require_range("the stack", stack, MAX_STACK)
        if not clock > 0:
            raise InvalidError("the clock must be above zero")
        classes = [require_plays(bot_class(spec), chosen, len(bots)) for spec in bots]
        learning = any(defines(bot, "end_hand") or defines(bot, "start_hand") for bot in classes)
        rotations, names = -(-hands // len(bots)), [bot.name for bot in classes]
        return cls(
            tuple(map(portable, bots)),
            told_apart(names),
            chosen.key,
            rotations,
            min(max(rotations // _LEAST_CHUNKS, 1), _LONGEST_MEMORY if learning else _LARGEST_CHUNK),
            stack,
            secrets.randbelow(10**9) if seed is None else seed,
            learning,
            clock,
            sources_of(bots),
            **switches,  # type: ignore[arg-type]
        )

    @property
    def chunks(self) -> int:
        return -(-self.rotations // self.chunk_size)

    @property
    def built_in(self) -> tuple[str, ...]:
        return tuple(spec for spec in self.specs if isinstance(spec, str) and spec in BOTS)

    def deals(self, chunk: int) -> range:
        return range(chunk * self.chunk_size, min((chunk + 1) * self.chunk_size, self.rotations))

    def new_bots(self, referee: Referee) -> list[Bot]:
        return [new_bot(name, spec, referee) for name, spec in zip(self.names, self.specs, strict=True)]

    def setup(self, order: Sequence[int]) -> Setup:
        """`order` has the bot in each seat."""
        stakes, names = Stakes(faces=self.faces), tuple(self.names[bot] for bot in order)
        chips = (self.stack * stakes.big_blind,) * len(order)
        return Table.open(find_game(self.game), stakes, names, chips, button=len(order) - 1).setup()


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """A second tight becomes tight 2."""
    counts = [names[:nth].count(name) for nth, name in enumerate(names)]
    return tuple(f"{name} {count + 1}" if count else name for name, count in zip(names, counts, strict=True))


def new_bot(name: str, spec: BotSpec, referee: Referee) -> Bot:
    """A user's file is run again, so that not even a class or a global remembers another table."""
    bot: Bot = referee.timed(name, None, guarded, name, lambda: bot_class(spec, afresh=True)())
    return bot


def bot_class(spec: BotSpec, afresh: bool = False) -> type[Bot]:
    if isinstance(spec, str):
        return load_bot(spec, afresh)
    if not (isinstance(spec, type) and issubclass(spec, Bot)):
        raise InvalidError(
            f"a bot is a name, FILE.py:Class, or a subclass of Bot (not an instance): got {quoted(spec)}"
        )
    return spec


def portable(spec: BotSpec) -> BotSpec:
    """So that a worker in another folder finds the same file."""
    return anchored(spec) if isinstance(spec, str) else spec


def require_range(name: str, number: int, most: int) -> None:
    if not (isinstance(number, int) and 1 <= number <= most):
        raise InvalidError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(number)}")
