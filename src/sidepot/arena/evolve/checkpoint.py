"""All that a run needs to go on exactly as if it had never stopped."""

from pathlib import Path

import msgspec

from sidepot.arena.evolve.genetics import NICHES
from sidepot.arena.files import write_whole
from sidepot.bots.evolved.file import Odds, Weight
from sidepot.bots.evolved.network import WIRED
from sidepot.errors import InvalidError
from sidepot.history.text import read_text

FORMAT = 1
WINDOW = 30  # generations for which a deal is used

Genes = list[Weight]  # a genome, flat


class Settings(msgspec.Struct, frozen=True):
    """Named as the command's options are."""

    seed: int
    population: int  # in each niche
    deals: int  # new in each generation
    against: tuple[str, ...]


class Form(msgspec.Struct):
    """How a niche's fittest member did, on the deals that it was chosen on."""

    bb_per_100: float
    played: Odds  # of its hands at full tables
    played_short: Odds  # of those that cost something to play at short tables
    raised: Odds  # of the hands played at full tables, those that it came into with a raise
    aggression: Odds  # bets and raises, of its actions after the flop


class _Header(msgspec.Struct):
    format: int


class Checkpoint(_Header):
    settings: Settings
    history: list[list[Form]]  # by generation and niche
    champions: list[list[Genes]]  # by niche, for the latest generations: the deals in use were played against them
    population: list[list[Genes]]  # by niche: the next generation

    def __post_init__(self) -> None:
        genomes = [genes for group in (*self.champions, *self.population) for genes in group]
        if not (
            {*map(len, self.history), *map(len, self.champions), len(self.population)} == {len(NICHES)}
            and all(len(members) == self.settings.population for members in self.population)
            and all(len(genes) == WIRED.size for genes in genomes)
            and len(self.champions) == min(len(self.history), WINDOW)
        ):
            raise ValueError("a part is missing")

    def write(self, file: Path) -> None:
        write_whole(file, msgspec.json.encode(self))


def read_checkpoint(file: Path) -> Checkpoint:
    try:
        if msgspec.json.decode(text := read_text(file), type=_Header).format > FORMAT:
            raise InvalidError("it was written by a newer sidepot")
        return msgspec.json.decode(text, type=Checkpoint)
    except (msgspec.DecodeError, InvalidError, RecursionError) as error:
        raise InvalidError(f"can't resume from {file} ({error}): name another --out") from None
