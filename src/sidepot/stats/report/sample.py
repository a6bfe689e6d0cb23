"""One player's hands as arrays, which reports filter, group and add up."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sidepot.stats.report.facts import COLUMN, ROW, UNDATED, Venue

Key = TypeVar("Key", bound=Hashable)
Groups = NDArray[np.intp]  # by hand: the number of its group, from 0


@dataclass(frozen=True)
class Sample:
    """Each array is by hand, in the order of play."""

    rows: NDArray[Any]  # of `facts.ROW`
    places: Groups  # in `venues`
    venues: Sequence[Venue]
    ids: NDArray[np.int64]  # by which their owner knows the hands
    lost: NDArray[np.float64]  # big blinds, to mistakes. NaN where the hand has no grades

    @classmethod
    def of(
        cls,
        rows: Sequence[bytes],
        venues: Sequence[Key],
        read: Callable[[Key], Venue],
        ids: Sequence[int] | None = None,
        lost: Sequence[float | None] | None = None,
    ) -> "Sample":
        """`venues` are by hand, in whatever form `read` takes. It is called once for each that differs."""
        numbers = {venue: number for number, venue in enumerate(dict.fromkeys(venues))}
        sample = cls(
            np.frombuffer(b"".join(rows), ROW),
            np.fromiter(map(numbers.__getitem__, venues), np.intp, len(venues)),
            list(map(read, numbers)),
            np.arange(len(rows)) if ids is None else np.array(ids, np.int64),
            np.full(len(rows), np.nan) if lost is None else np.array(lost, np.float64),
        )
        order = np.lexsort((sample.ids, sample.rows["played"]))
        return sample.take(order) if (order[1:] < order[:-1]).any() else sample

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, hands: NDArray[np.intp]) -> "Sample":
        return Sample(self.rows.take(hands), self.places[hands], self.venues, self.ids[hands], self.lost[hands])

    def where(self, wanted: NDArray[np.bool_]) -> "Sample":
        return self if wanted.all() else self.take(np.flatnonzero(wanted))

    def dated(self) -> "Sample":
        return self.where(self.rows["played"] != UNDATED)

    def count(self, name: str) -> NDArray[np.uint8]:
        """One of `habits.COUNTS`."""
        return np.asarray(self.rows["counts"][:, COLUMN[name]])

    def of_venue(self, fact: Callable[[Venue], float]) -> NDArray[Any]:
        return np.asarray(np.array([fact(venue) for venue in self.venues] or [False])[self.places])

    def by_venue(self, key: Callable[[Venue], Key]) -> tuple[list[Key], Groups]:
        """The keys that these hands have, and each hand's place among them."""
        numbers: dict[Key, int] = {}
        groups = np.zeros(len(self.venues), np.intp)
        for place in np.flatnonzero(np.bincount(self.places)).tolist():
            groups[place] = numbers.setdefault(key(self.venues[place]), len(numbers))
        return list(numbers), groups[self.places]
