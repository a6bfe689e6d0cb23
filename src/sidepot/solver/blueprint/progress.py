"""A training as it stands, and its checkpoint."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import numpy as np

from sidepot.cards.grid import CELL
from sidepot.solver.blueprint.archive import FORMAT, BlueprintHeader, opened, packed, read_array
from sidepot.solver.blueprint.buckets import TEXTURES, WIDTHS
from sidepot.solver.blueprint.clusters import fingerprint
from sidepot.solver.blueprint.layout import END, START, STREET
from sidepot.solver.blueprint.training import RoundResult, TrainingTerms, layout_of
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.street import mean_odds
from sidepot.solver.core.tree import COUNT, FIRST, FOLDED, KIND, SLOT


class Measurement(msgspec.Struct):
    """After a round."""

    boards: int
    seconds: float  # of all the workers, so far
    regret_bb_per_100: float  # the largest mean regret at each decision, summed, for the average player
    button_bb_per_100: float  # during this round
    folds: float  # the button's first action, as shares of all hands
    calls: float
    raises: float
    defends: float  # the big blind's share of hands that go on against the button's commonest raise


class _Checkpoint(BlueprintHeader):
    weight: float
    history: list[Measurement]


class TrainingProgress:
    """Later boards count for more: in proportion to their number in the regrets, and to its square in the strategy."""

    def __init__(self, terms: TrainingTerms) -> None:
        self.terms, self.layout = terms, layout_of(terms)
        self.regrets, self.sums = np.zeros((2, self.layout.flat.starts[-1]), np.float32)
        self.history: list[Measurement] = []
        self._weight = 0.0  # of all the boards, where the latest count as one

    @property
    def boards(self) -> int:
        return self.history[-1].boards if self.history else 0

    def add(self, lessons: Iterable[RoundResult], boards: int) -> None:
        """The lessons share that many boards evenly, and each began from these regrets."""
        seconds, values = self.history[-1].seconds if self.history else 0.0, []
        regrets, kept = self.regrets.copy(), self.boards / (self.boards + boards)
        self.sums *= kept**2
        for lesson in lessons:
            regrets += lesson.regrets - self.regrets
            self.sums += lesson.sums
            seconds += lesson.seconds
            values.append(lesson.value)
        regrets *= (kept := (1 + kept) / 2) ** 2
        self.regrets, self._weight = regrets, (self._weight + boards) * kept**2
        regret = sum(float(np.maximum(table.max(axis=0), 0).sum()) for _, table in self.by_count(self.regrets))
        figures = 50 * regret / self._weight, 100 * float(np.mean(values)), *self._opening()
        self.history.append(Measurement(self.boards + boards, seconds, *figures))

    def by_count(self, numbers: Floats) -> Iterator[tuple[tuple[int, np.ndarray], Floats]]:
        """For each street and number of actions: the slots, and their numbers by action, node, texture and bucket."""
        tree = self.layout.flat
        streets = tree.blocks[:, STREET].repeat(tree.blocks[:, END] - tree.blocks[:, START])
        for street, table in enumerate(np.split(numbers, tree.starts[1:-1])):
            nodes = tree.nodes[(streets == street) & (tree.nodes[:, KIND] < FOLDED)]
            by_slot = table.reshape(TEXTURES[street], -1, WIDTHS[street]).transpose(1, 0, 2)
            for count in np.unique(nodes[:, COUNT]).tolist():
                slots = nodes[nodes[:, COUNT] == count, SLOT] + np.arange(count)[:, None]
                yield (street, slots), by_slot[slots]

    def _opening(self) -> tuple[float, float, float, float]:
        def frequencies(node: int) -> np.ndarray:
            count, slot = nodes[node, [COUNT, SLOT]]
            own = slice(slot * WIDTHS[0], (slot + count) * WIDTHS[0])
            odds = mean_odds(self.sums[own].reshape(count, -1), self.regrets[own].reshape(count, -1))
            return np.asarray(odds[:, CELL].mean(axis=1))

        nodes = self.layout.flat.nodes
        opening = frequencies(0)
        shares = np.array(self.layout.shares[nodes[0, FIRST] :][: len(opening)])
        folds, calls, raises = (float(opening[np.sign(shares) == sign].sum()) for sign in (-1, 0, 1))
        commonest = nodes[0, FIRST] + np.where(shares > 0, opening, -1).argmax()
        return folds, calls, raises, 1 - float(frequencies(commonest)[0])

    def checkpoint(self) -> bytes:
        header = _Checkpoint(FORMAT, fingerprint(), self.terms, self._weight, self.history)
        return packed(header, {"regrets": self.regrets, "sums": self.sums}, small=False)

    @classmethod
    def resume(cls, path: Path) -> "TrainingProgress":
        with opened(path, _Checkpoint, "checkpoint") as (header, archive):
            progress = cls(header.terms)
            progress.regrets[:] = read_array(archive, "regrets", np.float32, len(progress.regrets))
            progress.sums[:] = read_array(archive, "sums", np.float32, len(progress.sums))
            progress.history, progress._weight = header.history, header.weight
        return progress
