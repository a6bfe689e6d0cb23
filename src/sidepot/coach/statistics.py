"""The usual statistics, each with the number of chances behind it."""

import json
import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from sidepot.arena.intervals import half_width
from sidepot.arena.style import STATISTICS, Statistic
from sidepot.bots import BOTS
from sidepot.bots.difficulty import RESULTS

ENOUGH = 30  # with fewer hands or chances, a figure says little and an interval can't be trusted

_CONTINUES = Statistic(
    "Keeps betting", "Raised last in the first round, and opens the next (c-bet)", "continued", "could continue"
)
_BY_COUNT = {statistic.counted: statistic for statistic in (*STATISTICS, _CONTINUES)}
# Under the short names that players know them by.
USUAL = {
    "VPIP": _BY_COUNT["entered"],
    "PFR": _BY_COUNT["raised"],
    "3-bet": _BY_COUNT["re-raised"],
    "Agg": _BY_COUNT["later raises"],
    "C-bet": _BY_COUNT["continued"],
    "WTSD": _BY_COUNT["showdowns"],
    "W$SD": _BY_COUNT["showdowns won"],
}


class Figure(NamedTuple):
    name: str
    title: str
    meaning: str
    percent: float | None  # None without a chance
    chances: int

    @property
    def thin(self) -> bool:
        return self.chances < ENOUGH


class Rate(NamedTuple):
    hands: int
    bb_per_100: float
    ci95: float | None  # the interval's half-width, once there are enough hands

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.ci95 is not None and abs(self.bb_per_100) > self.ci95


def figures(counts: Mapping[str, float]) -> list[Figure]:
    """From `count_habits`, summed over hands."""
    found = []
    for name, statistic in USUAL.items():
        chances = int(counts.get(statistic.out_of, 0))
        percent = 100 * counts.get(statistic.counted, 0) / chances if chances else None
        found.append(Figure(name, statistic.title, statistic.meaning, percent, chances))
    return found


def rate(hands: float, total: float, squares: float) -> Rate | None:
    """From the sum of each hand's big blinds, and the sum of their squares. None without a hand."""
    if not (count := round(hands)):
        return None
    mean = total / count
    error = half_width((squares - total * mean) / (count - 1) / count, count) if count >= ENOUGH else math.inf
    return Rate(count, 100 * mean, 100 * error if error < math.inf else None)


@cache
def league_ratings(game: str) -> dict[str, Rate]:
    """By bot: its average heads-up against the other bots. A rating of an older version of a bot is left out."""
    return {
        rated["name"]: Rate(league["hands"] * (len(league["ratings"]) - 1), rated["bb_per_100"], rated["ci95"])
        for league in json.loads(RESULTS.read_bytes())["leagues"]
        for rated in league["ratings"]
        if league["game"] == game and rated["name"] in BOTS and BOTS[rated["name"]].version == rated["version"]
    }
