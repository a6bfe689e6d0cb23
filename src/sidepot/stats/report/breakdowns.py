"""Results by stakes, position, session and so on. Each line says which filter finds its hands."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

import numpy as np

from sidepot.cards.grid import CELL_NAMES
from sidepot.rules import GAMES
from sidepot.stats.report.facts import NO_CELL, POSITIONS, Venue
from sidepot.stats.report.filters import DEPTHS, depth_groups, moment
from sidepot.stats.report.results import GroupedResults, Results
from sidepot.stats.report.sample import Groups, Sample

BREAK = 30 * 60  # seconds: a longer wait between two hands ends a session

_Label = tuple[str, dict[str, object]]


class ResultLine(NamedTuple):
    title: str
    filter: dict[str, object]  # fields of `Filter`
    results: Results


def table_size(chairs: int) -> str:
    return "Heads-up" if chairs == 2 else f"{chairs} seats"


def by_stakes(sample: Sample) -> list[ResultLine]:
    keys, groups = sample.by_venue(lambda venue: (venue.currency, venue.big_blind, venue.stakes, venue.game))
    several_games = len({game for *_, game in keys}) > 1
    labels: list[_Label] = [
        (f"{stakes} {GAMES[game].name}" if several_games else stakes, {"stakes": stakes, "game": game})
        for _, _, stakes, game in keys
    ]
    return _lines(sample, groups, labels, sorted(range(len(keys)), key=keys.__getitem__))


def by_site(sample: Sample) -> list[ResultLine]:
    sites, groups = sample.by_venue(lambda venue: venue.site)
    return _lines(sample, groups, [(site, {"site": site}) for site in sites], np.argsort(sites).tolist())


def by_table_size(sample: Sample) -> list[ResultLine]:
    sizes, groups = sample.by_venue(lambda venue: venue.size)
    return _lines(sample, groups, [(table_size(size), {"size": size}) for size in sizes], np.argsort(sizes).tolist())


def by_position(sample: Sample) -> list[ResultLine]:
    """Seats with no name, as in draw, are left out."""
    labels: list[_Label] = [(name, {"position": name}) for name in POSITIONS]
    return [line for line in _lines(sample, sample.rows["position"].astype(np.intp), labels) if line.title]


def by_depth(sample: Sample) -> list[ResultLine]:
    return _lines(sample, depth_groups(sample), [(depth.title, {"depth": key}) for key, depth in DEPTHS.items()])


def by_month(sample: Sample) -> list[ResultLine]:
    """The latest first. Hands without a date are left out."""
    sample = sample.dated()
    months, groups = np.unique(
        sample.rows["played"].astype("datetime64[s]").astype("datetime64[M]"), return_inverse=True
    )
    starts, ends = (each.astype("datetime64[s]").astype(np.int64).tolist() for each in (months, months + 1))
    labels: list[_Label] = [
        (f"{moment(start):%B %Y}", {"since": start, "until": end - 1}) for start, end in zip(starts, ends, strict=True)
    ]
    return _lines(sample, groups, labels)[::-1]


def by_starting_hand(sample: Sample) -> list[ResultLine]:
    """Of the hold'em hands that were dealt, in the order of the grid."""
    labels: list[_Label] = [(name, {"hand": name}) for name in CELL_NAMES]
    on_the_grid = sample.where(sample.rows["cell"] != NO_CELL)
    return _lines(on_the_grid, on_the_grid.rows["cell"].astype(np.intp), labels)


def _lines(sample: Sample, groups: Groups, labels: list[_Label], order: list[int] | None = None) -> list[ResultLine]:
    results = GroupedResults(sample, groups, len(labels))
    lines = (ResultLine(*labels[group], results[group]) for group in order or range(len(labels)))
    return [line for line in lines if line.results.hands]


class Stint(NamedTuple):
    """A session or a tournament."""

    first: int  # when its first hand began, in seconds since 1970
    last: int
    venues: list[Venue]
    results: Results
    bounties: float

    @property
    def began(self) -> datetime:
        return moment(self.first)

    @property
    def minutes(self) -> int:
        return round((self.last - self.first) / 60)


class Stints:
    """The latest first. Each is put together only when it is asked for."""

    def __init__(self, sample: Sample, groups: Groups) -> None:
        count, played = groups.max(initial=-1) + 1, np.ascontiguousarray(sample.rows["played"])
        self._sample, self._groups, self._results = sample, groups, GroupedResults(sample, groups, count)
        self._first, self._last = np.full(count, played.max(initial=0)), np.full(count, played.min(initial=0))
        np.minimum.at(self._first, groups, played)
        np.maximum.at(self._last, groups, played)
        self._bounties = np.bincount(groups, sample.rows["bounties"], count)
        self._order = np.argsort(-self._first, kind="stable").tolist()

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, some: slice) -> list[Stint]:
        return list(map(self._stint, self._order[some]))

    @property
    def minutes(self) -> int:
        return round(int((self._last - self._first).sum()) / 60)

    def _stint(self, group: int) -> Stint:
        places = np.unique(self._sample.places[self._groups == group]).tolist()
        venues = [self._sample.venues[place] for place in places]
        first, last = int(self._first[group]), int(self._last[group])
        return Stint(first, last, venues, self._results[group], float(self._bounties[group]))


def stints(sample: Sample) -> Stints:
    """Its tournaments, or else its sessions. Hands at several tables at once are of one session."""
    sample = sample.dated()
    if _of_tournaments(sample):
        return Stints(sample, sample.by_venue(lambda venue: (venue.site, venue.tournament))[1])
    played = sample.rows["played"]
    return Stints(sample, np.cumsum(np.diff(played, prepend=played[:1]) > BREAK))


def ways_for(sample: Sample) -> dict[str, Callable[[Sample], list[ResultLine]]]:
    """To break it down, by title."""
    ways = {"Position": by_position, "Depth": by_depth, "Table": by_table_size, "Site": by_site, "Month": by_month}
    return {**({} if _of_tournaments(sample) else {"Stakes": by_stakes}), **ways}


def _of_tournaments(sample: Sample) -> bool:
    """No sample has both them and cash games."""
    return any(venue.tournament for venue in sample.venues)
