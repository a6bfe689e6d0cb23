"""Ready-made games, as values for the new-game form."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from sidepot.bots import BOTS
from sidepot.rules import GAMES
from sidepot.web.table.practice import usual_lineup


@dataclass(frozen=True)
class Preset:
    title: str
    details: str
    game: str
    opponents: int
    stack: int
    max_raises: int | None = None

    def values(self) -> dict[str, Any]:
        """How the game ends is left to the player."""
        lineup = list(islice(cycle(usual_lineup(GAMES[self.game])), self.opponents))
        terms = {"game": self.game, "small_blind": 50, "big_blind": 100, "ante": 0, "max_raises": self.max_raises}
        return terms | {"stack": self.stack} | {f"seats-{name}": lineup.count(name) for name in BOTS}


PRESETS = {
    "heads-up": Preset("Heads-up no-limit", "5,000 each · 50/100 · four raises a round", "nlhe", 1, 5_000, 4),
    "six-handed": Preset("Six-handed no-limit", "10,000 each · 50/100", "nlhe", 5, 10_000),
    "full-ring": Preset("Full-ring limit", "Ten players · 10,000 each · 50/100", "lhe", 9, 10_000),
}
USUAL = PRESETS["six-handed"]
