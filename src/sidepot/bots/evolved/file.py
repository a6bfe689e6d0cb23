"""An agent's file: JSON that holds numbers and words, and nothing that runs."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated
from unicodedata import category

import msgspec
import numpy as np

from sidepot.bots.evolved.agent import Agent
from sidepot.bots.evolved.network import ROWS, WIRED, Genome
from sidepot.errors import InvalidError, quoted
from sidepot.history.text import read_text
from sidepot.rules import FACES

FORMAT = 1
MAX_BYTES = 2**20

Weight = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Odds = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Provenance(msgspec.Struct):
    command: str
    seed: int
    niche: str
    generation: int


class _Header(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class Pedigree(_Header):
    name: str
    description: Annotated[str, msgspec.Meta(max_length=300)]
    tells: dict[str, Odds]  # of each face, with a starting hand that it likes
    weights: dict[str, list[Weight]]  # from each input and hidden unit, to the units that it feeds
    origin: Provenance | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]{1,40}", self.name):
            raise ValueError(f"a name is 1 to 40 letters, digits, - and _, not {quoted(self.name)}")
        if any(category(letter) == "Cc" for letter in self.description):
            raise ValueError("the description must be one line of text")
        if set(self.tells) != set(FACES) or abs(sum(self.tells.values()) - 1) > 1e-6:
            raise ValueError(f"tells must give odds that sum to 1 for {', '.join(FACES)}")
        if unknown := sorted(set(self.weights) - set(ROWS)):
            raise ValueError(f"the network has no input {quoted(unknown[0])}")
        for row, wired in zip(ROWS, WIRED, strict=True):
            if len(self.weights.get(row, ())) != wired.sum():
                raise ValueError(f'"{row}" must have {wired.sum()} weights')

    @property
    def genome(self) -> Genome:
        genome = np.zeros(WIRED.shape)
        genome[WIRED] = [weight for row in ROWS for weight in self.weights[row]]
        genome.flags.writeable = False
        return genome

    def to_text(self) -> str:
        """With a line for each row of weights."""
        text = json.dumps(msgspec.to_builtins(self), indent=2)
        return re.sub(r"\[\n[^]]*\]", lambda row: json.dumps(json.loads(row[0])), text) + "\n"


def named_weights(genome: Genome) -> dict[str, list[float]]:
    return {row: weights[wired].tolist() for row, weights, wired in zip(ROWS, genome, WIRED, strict=True)}


def read_agent(path: Path) -> type[Agent]:
    """The same class for as long as the file stays the same."""
    return _agent(_read(path), path.resolve())


@lru_cache(maxsize=256)
def _agent(text: str, path: Path) -> type[Agent]:
    stored = _parse(text, path)
    tells = tuple(stored.tells[face] for face in FACES)
    traits = {"name": stored.name, "description": stored.description, "tells": tells, "genome": stored.genome}
    return type("Evolved", (Agent,), traits)


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise InvalidError("there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise InvalidError("it is over the limit of 1 MB")
        return read_text(path)
    except (InvalidError, OSError) as error:
        raise InvalidError(f"can't read an agent from {path}: {getattr(error, 'strerror', error)}") from None


def _parse(text: str, path: Path) -> Pedigree:
    try:
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise InvalidError(f"{path} was written by a newer sidepot")
        return msgspec.json.decode(text, type=Pedigree)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidError(f"{path} is not an agent from `sidepot evolve`: {error}") from None
