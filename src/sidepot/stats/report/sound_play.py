"""A player's statistics, each beside what sound play would show over the same chances.

Before the flop that is by the charts, for each hand's table, position and depth: `scripts/count-chart-play`.
After it, it is by bots that played each other six-handed at 100 big blinds: `scripts/count-sound-play`.

Strong players do well without ever limping or donk betting, so a figure that hangs on those is a range.
"""

import math
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from sidepot.stats.hud import ENOUGH, EVERY, FIRST_ROUND, LATER_ROUNDS, Statistic
from sidepot.stats.report.facts import POSITIONS
from sidepot.stats.report.sample import Groups, Sample

CHART_FILE = Path(__file__).with_name("chart_play.json")
SELF_PLAY_FILE = Path(__file__).with_name("sound_play.json")
MOST_SEATS = 9  # of a chart

_COVERED = 0.8  # of a player's chances: with a figure for fewer, there is none
_FEWEST_SEATS, _SHALLOWEST = 3, 30  # of a hand that is like the bots'
_FEWEST_POSITIONS = 3  # the bots' counts are over all of them, and one alone plays quite otherwise
_TO_JUDGE_BY = 100  # of the bots' chances: from fewer, their share may be ten points out
_SURE, _LEAST_GAP = 2.5, 0.02  # standard errors, and a share: as for a leak


class ChartShares(msgspec.Struct, frozen=True):
    game: str
    depth: int
    ante: bool
    shares: dict[str, list[int | None]]  # by seats and position, as "6 BTN": in thousandths, or None with no chance


class ChartPlay(msgspec.Struct, frozen=True):
    version: Literal[1]
    statistics: list[str]  # the keys of each list of shares
    charts: list[ChartShares]


class SelfPlay(msgspec.Struct, frozen=True):
    version: Literal[1]
    bot: str
    hands: int
    counts: dict[str, int]  # over all six seats


class Compared(NamedTuple):
    statistic: Statistic
    times: int
    chances: int
    sound: float | None = None  # a share, as `share` is
    sound_chances: float = math.inf  # that it was counted from
    less: float = 0  # how far below `sound` a share is as good
    more: float = 0

    @property
    def sound_range(self) -> tuple[float, float] | None:
        """The least share that is sound, and the most."""
        return None if self.sound is None else (max(self.sound - self.less, 0), min(self.sound + self.more, 1))

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None

    @property
    def thin(self) -> bool:
        return self.chances < ENOUGH

    @property
    def sound_margin(self) -> float:
        """Half of its 95% interval."""
        return 1.96 * math.sqrt(self.sound * (1 - self.sound) / self.sound_chances) if self.sound else 0.0

    @property
    def verdict(self) -> Literal["high", "low", ""]:
        """Empty unless the gap to the sound range is more than the luck of both counts could make."""
        if self.sound_range is None or self.thin or self.sound_chances < _TO_JUDGE_BY:
            return ""
        own, (least, most) = self.times / self.chances, self.sound_range
        nearest = min(max(own, least), most)
        gap, between = own - nearest, (own + nearest) / 2
        error = math.sqrt(between * (1 - between) * (1 / self.chances + 1 / self.sound_chances))
        return "" if abs(gap) < max(_SURE * error, _LEAST_GAP) else "high" if gap > 0 else "low"


@cache
def self_play() -> SelfPlay:
    return msgspec.json.decode(SELF_PLAY_FILE.read_bytes(), type=SelfPlay)


@cache
def _chart_play() -> tuple[ChartPlay, NDArray[np.float64]]:
    """With its shares by chart, seats, position and statistic. One more chart, all NaN, is for hands that have none."""
    play = msgspec.json.decode(CHART_FILE.read_bytes(), type=ChartPlay)
    shares = np.full((len(play.charts) + 1, MOST_SEATS + 1, len(POSITIONS), len(play.statistics)), np.nan)
    for table, chart in zip(shares, play.charts, strict=False):
        for place, thousandths in chart.shares.items():
            seats, position = place.split()
            table[int(seats), POSITIONS.index(position)] = np.array(thousandths, np.float64) / 1000
    return play, shares


def compare(sample: Sample) -> list[Compared]:
    """Every statistic, those of the first round first."""
    return [*_by_the_charts(sample), *_by_self_play(sample)]


def _by_the_charts(sample: Sample) -> list[Compared]:
    play, shares = _chart_play()
    place = _nearest_charts(sample, play), np.minimum(sample.rows["seats"], MOST_SEATS), sample.rows["position"]
    spots = np.ravel_multi_index(place, shares.shape[:-1])
    by_key = dict(zip(play.statistics, shares.reshape(-1, len(play.statistics)).T, strict=True))

    def by_chart(key: str, chance: str) -> tuple[float, float]:
        """How often the charts would do it, at the chances for which they have a figure, and how many those are."""
        met = np.bincount(spots, sample.count(chance), len(by_key[key])) * ~np.isnan(by_key[key])
        return float(met @ np.nan_to_num(by_key[key])), float(met.sum())

    # The charts' limps may as well be raises or folds.
    limps, first_in, late = (by_chart("limp", EVERY[key].out_of)[0] for key in ("limp", "open", "steal"))
    fewer = {"vpip": first_in, "limp": limps}
    more = {"pfr": first_in, "open": first_in, "steal": late}
    found = []
    for statistic in FIRST_ROUND:
        own, key = counted(sample, statistic), statistic.key
        times, met = by_chart(key, statistic.out_of)
        if own.chances and met >= _COVERED * own.chances:
            own = own._replace(sound=times / met, less=fewer.get(key, 0) / met, more=more.get(key, 0) / met)
        found.append(own)
    return found


def _nearest_charts(sample: Sample, play: ChartPlay) -> Groups:
    """Of the hand's game: the nearest in depth, among those with its ante or lack of one if there are any."""
    nearest, distance = np.full(len(sample), len(play.charts)), np.full(len(sample), np.inf, np.float32)
    depths, antes = np.log(sample.rows["depth"]), sample.rows["ante"].copy()
    of_game = {game: sample.of_venue(lambda venue: venue.game == game) for game in {one.game for one in play.charts}}  # noqa: B023
    for number, chart in enumerate(play.charts):
        apart = np.abs(depths - math.log(chart.depth)) + np.float32(100) * (antes != chart.ante)
        nearer = of_game[chart.game] & (apart < distance)
        np.copyto(nearest, number, where=nearer)
        np.copyto(distance, apart, where=nearer)
    return nearest


def _by_self_play(sample: Sample) -> list[Compared]:
    counts, rows = self_play().counts, sample.rows
    alike = sample.of_venue(lambda venue: venue.game == "nlhe")
    alike &= (rows["seats"] >= _FEWEST_SEATS) & (rows["depth"] >= _SHALLOWEST)
    alike &= np.count_nonzero(np.bincount(rows["position"])) >= _FEWEST_POSITIONS
    found = []
    for statistic in LATER_ROUNDS:
        own, theirs = counted(sample, statistic), counts.get(statistic.out_of, 0)
        covered = own.chances and (sample.count(statistic.out_of) * alike).sum() >= _COVERED * own.chances
        if covered and theirs >= ENOUGH:
            sound = counts.get(statistic.counted, 0) / theirs
            own = own._replace(sound=sound, sound_chances=theirs, less=sound if statistic.key == "donk" else 0)
        found.append(own)
    return found


def counted(sample: Sample, statistic: Statistic) -> Compared:
    return Compared(statistic, int(sample.count(statistic.counted).sum()), int(sample.count(statistic.out_of).sum()))
