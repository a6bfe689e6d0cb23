"""How hard each built-in bot is, by what sound play wins from it. `scripts/rate-bots` measures that again."""

import json
from bisect import bisect
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
RESULTS = Path(__file__).with_name("difficulty.json")
SOUND = 5  # the level of sound play itself

# A loss under the first mark is level 4, and one over the last is level 1.
_PERCENT_OF_A_POT = (5, 10, 20)
_BB_PER_100 = (10, 30, 100)


class Measured(NamedTuple):
    """What a bot loses to sound play. Each interval is the half-width of a 95% one."""

    name: str
    version: int
    game: str
    seats: int
    hands: int
    bb_per_100: float
    ci95: float
    # For each pot that it enters. A bot that folds everything loses few big blinds, and is not hard for all that.
    percent_of_a_pot: float | None = None  # only hold'em has the values that this needs
    percent_ci95: float | None = None

    @property
    def level(self) -> int:
        if self.percent_of_a_pot is None:
            return SOUND - 1 - bisect(_BB_PER_100, self.bb_per_100)
        return SOUND - 1 - bisect(_PERCENT_OF_A_POT, self.percent_of_a_pot)


def measured() -> dict[str, Measured]:
    return {row["name"]: Measured(**row) for row in json.loads(RESULTS.read_bytes())["bots"]}
