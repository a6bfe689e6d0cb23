"""The file that a league resumes from, and how it knows that a bot has changed."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from sidepot.arena.files import write_whole
from sidepot.arena.sources import code_of
from sidepot.bots import Bot
from sidepot.bots.evolved.agent import Agent
from sidepot.bots.nash import NashFast
from sidepot.errors import InvalidError
from sidepot.history.text import read_text

FORMAT = 1


@dataclass(frozen=True)
class PairingResult:
    """What `bot` wins from `opponent`. `sidepot match` with this seed plays the same hands."""

    game: str
    bot: str
    opponent: str
    seed: int
    bb_per_100: float
    ci95: float


class _Header(msgspec.Struct):
    format: int


class _Stored(_Header):
    seed: int
    results: dict[str, PairingResult]  # by a digest of the settings and both bots


class LeagueState:
    """Without a file, it lasts only as long as the league."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self.seed: int | None = None
        self.results: dict[str, PairingResult] = {}
        if file and os.path.lexists(file):
            try:
                if msgspec.json.decode(text := read_text(file), type=_Header).format > FORMAT:
                    raise InvalidError("it was written by a newer sidepot")
                stored = msgspec.json.decode(text, type=_Stored)
            except (msgspec.DecodeError, InvalidError, RecursionError) as error:
                raise InvalidError(f"can't resume a league from {file} ({error}): name another --state") from None
            self.seed, self.results = stored.seed, stored.results

    def begin(self, seed: int) -> None:
        self.seed = seed
        self._write()

    def add(self, key: str, result: PairingResult) -> None:
        self.results[key] = result
        self._write()

    def _write(self) -> None:
        if self._file:
            write_whole(self._file, msgspec.json.encode(_Stored(FORMAT, self.seed or 0, self.results)))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def fingerprint(bot: type[Bot]) -> str:
    """Of its version, any genome or blueprint, and a user's bot's code."""
    sources = sorted(path.read_bytes() for path in code_of(bot))
    bred = [bot.genome.tolist(), bot.tells] if issubclass(bot, Agent) else []
    trained = (
        [hashlib.sha256(bot.blueprint.read_bytes()).digest()] if issubclass(bot, NashFast) and bot.blueprint else []
    )
    return digest(bot.name, bot.__qualname__, bot.version, sources, *bred, *trained)
