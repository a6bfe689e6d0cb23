"""Which hands a report is about."""

import math
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

import numpy as np

from sidepot.cards.grid import CELL_NAMES
from sidepot.errors import InvalidError, quoted
from sidepot.stats.hud import EVERY
from sidepot.stats.report.facts import POSITIONS, UNDATED, Venue
from sidepot.stats.report.sample import Groups, Sample


class Depth(NamedTuple):
    title: str
    most: float  # big blinds


DEPTHS = {
    "short": Depth("Up to 20 BB", 20),
    "shallow": Depth("20 to 40 BB", 40),
    "medium": Depth("40 to 80 BB", 80),
    "full": Depth("80 to 150 BB", 150),
    "deep": Depth("Over 150 BB", math.inf),
}


def seconds_at(day: date, clock: time) -> int:
    """Days are those of UTC."""
    return int(datetime.combine(day, clock.replace(microsecond=0), UTC).timestamp())


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds)


def depth_groups(sample: Sample) -> Groups:
    return np.searchsorted([depth.most for depth in DEPTHS.values()], sample.rows["depth"])


@dataclass(frozen=True)
class Filter:
    """What is empty or None lets every hand through."""

    since: int | None = None  # seconds since 1970, both included
    until: int | None = None
    site: str = ""
    game: str = ""
    currency: str = ""
    stakes: str = ""  # as `Venue.stakes` has them
    size: int | None = None
    tournament: str = ""
    position: str = ""
    depth: str = ""  # a key of DEPTHS
    hand: str = ""  # such as "AKs"
    showdown: bool | None = None
    raked: bool = False  # only hands in which the player paid rake
    statistic: str = ""  # a key of `hud.EVERY`: hands with a chance at it
    did: bool | None = None  # and in which a chance was taken, or let go

    def __post_init__(self) -> None:
        for name, known in (("position", POSITIONS), ("depth", DEPTHS)):
            if (asked := getattr(self, name)) and asked not in known:
                raise InvalidError(f"there is no {name} {quoted(asked)}: choose from {', '.join(filter(None, known))}")

    def of(self, sample: Sample) -> Sample:
        rows, wanted = sample.rows, sample.of_venue(self._allows)
        if self.since is not None or self.until is not None:
            wanted &= rows["played"] != UNDATED
        if self.since is not None:
            wanted &= rows["played"] >= self.since
        if self.until is not None:
            wanted &= rows["played"] <= self.until
        if self.position:
            wanted &= rows["position"] == POSITIONS.index(self.position)
        if self.depth:
            wanted &= depth_groups(sample) == list(DEPTHS).index(self.depth)
        if self.hand:
            wanted &= rows["cell"] == CELL_NAMES.index(self.hand)
        if self.showdown is not None:
            wanted &= sample.count("showdowns") == self.showdown
        if self.raked:
            wanted &= rows["rake"] > 0
        if statistic := EVERY.get(self.statistic):
            chances, times = sample.count(statistic.out_of), sample.count(statistic.counted)
            wanted &= {None: chances, True: times, False: chances - times}[self.did] > 0
        return sample.where(wanted)

    def _allows(self, venue: Venue) -> bool:
        names = ("site", "game", "currency", "stakes", "size", "tournament")
        return all(getattr(venue, name) == wanted for name in names if (wanted := getattr(self, name)))
