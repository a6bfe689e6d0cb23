"""Opponents, told apart: a bot by its name in the registry, and a person by the name in an imported hand."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from sidepot.bots import BOTS

KEY = r"[bp][0-9a-f]{16}"


class Rival(NamedTuple):
    # A digest, so that any name is safe in an address, and "Ann" and "ann" differ on every database.
    key: str
    name: str

    @staticmethod
    @lru_cache(1024)  # the hands of a file have the same few names
    def of(player: str, bot: str | None = None) -> "Rival":
        name = bot or player
        digest = sha256(name.encode(errors="replace")).hexdigest()[:16]
        return Rival(f"{'b' if bot else 'p'}{digest}", "".join(filter(str.isprintable, name))[:100])

    @classmethod
    def bots(cls) -> "dict[str, Rival]":
        """Those of this room, by key."""
        return {rival.key: rival for rival in (cls.of(name, name) for name in BOTS)}

    @property
    def bot(self) -> str | None:
        return self.name if self.key.startswith("b") else None

    @property
    def title(self) -> str:
        return BOTS[self.name].title if self.bot in BOTS else self.name
