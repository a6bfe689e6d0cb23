"""Ready-made games, as values for the new-game form."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from sidepot.bots import BOTS, usual_lineup
from sidepot.rules import GAMES


@dataclass(frozen=True)
class Preset:
    title: str
    details: str
    game: str
    opponents: int
    stack: int
    max_raises: int | None = None
    bots: tuple[str, ...] = ()  # seated in turn; without any, the game's usual line-up

    def values(self) -> dict[str, Any]:
        """How the game ends is left to the player."""
        game = GAMES[self.game]
        lineup = list(islice(cycle(self.bots or usual_lineup(game)), self.opponents))
        terms = {"game": self.game, "small_blind": 50, "big_blind": 100, "max_raises": self.max_raises}
        terms |= {"ante": 0 if game.blinds else 50, "faces": "on" if game.faces else "off"}
        return terms | {"stack": self.stack} | {f"seats-{name}": lineup.count(name) for name in BOTS}


PRESETS = {
    "pro-duel": Preset("Take on Pro", "Heads-up no-limit · it learns how you play", "nlhe", 1, 10_000, bots=("pro",)),
    "nash-duel": Preset("Take on Nash", "Heads-up no-limit · near an equilibrium", "nlhe", 1, 10_000, bots=("nash",)),
    "pro-table": Preset(
        "A tough table",
        "Six-handed no-limit · three Pros",
        "nlhe",
        5,
        10_000,
        bots=("pro", "goldfish", "pro", "aggressive", "pro"),
    ),
    "heads-up": Preset("Heads-up no-limit", "5,000 each · 50/100 · four raises a round", "nlhe", 1, 5_000, 4),
    "six-handed": Preset("Six-handed no-limit", "10,000 each · 50/100", "nlhe", 5, 10_000),
    "full-ring": Preset("Full-ring limit", "Ten players · 10,000 each · 50/100", "lhe", 9, 10_000),
    "omaha": Preset("Pot-limit Omaha", "Six players · 10,000 each · 50/100", "plo", 5, 10_000),
    "spread": Preset("Spread-limit", "Six players · bets of 100 to 1,000", "spread", 5, 10_000),
    "draw": Preset("Five-card draw", "Heads-up, with faces · ante 50", "draw", 1, 5_000),
}
USUAL = PRESETS["six-handed"]
