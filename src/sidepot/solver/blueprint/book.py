"""A trained blueprint. Its file holds its own betting tree, so it does not depend on today's menus of sizes."""

from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from sidepot.solver.blueprint.archive import FORMAT, BlueprintHeader, opened, packed, read_array
from sidepot.solver.blueprint.buckets import TEXTURES, WIDTHS
from sidepot.solver.blueprint.clusters import fingerprint
from sidepot.solver.blueprint.layout import END, GAMES, START, STREET
from sidepot.solver.blueprint.progress import TrainingProgress
from sidepot.solver.core.street import mean_odds
from sidepot.solver.core.tree import COUNT, DEAL, FIRST, FOLDED, KIND, SLOT

_STEPS = (255, 60, 20, 12)  # by street. Coarse odds pack small, and are as good as the training on the later streets
_LEAST_ODDS = 0.015  # anything rarer is left over from early training

_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class _Header(BlueprintHeader):
    boards: int
    seconds: float
    nodes: _Count
    slots: tuple[_Count, _Count, _Count, _Count]


class Book:
    """Nodes count from 0, the button's first turn. At a deal, FIRST is the next street's first node."""

    def __init__(self, path: Path) -> None:
        with opened(path, _Header, "blueprint") as (header, archive):
            self.terms, self.boards, self.seconds = header.terms, header.boards, header.seconds
            self.nodes = read_array(archive, "nodes", np.int32, 5 * header.nodes).reshape(5, -1).T
            self.shares = read_array(archive, "shares", np.float32, header.nodes)
            shapes = list(zip(TEXTURES, header.slots, WIDTHS, strict=True))
            self._odds = [
                read_array(archive, f"odds{street}", np.uint8, int(np.prod(shape))).reshape(shape)
                for street, shape in enumerate(shapes)
            ]
            kind, first, count, slot, street = self.nodes.T.astype(np.int64)
            turns, leads = kind < FOLDED, (kind < FOLDED) | (kind == DEAL)
            if not (
                header.terms.game in GAMES
                and self.nodes.min() >= 0
                and np.isfinite(self.shares).all()
                and (count[turns] > 0).all()
                and (slot + count <= np.array(header.slots)[street])[turns].all()
                and (first + np.maximum(count, 1) <= header.nodes)[leads].all()
                and (first > np.arange(header.nodes))[leads].all()
                and (self.shares[(first + count - 1)[turns]] >= 0).all()
            ):
                raise ValueError("its tree does not hold together")

    def children(self, node: int) -> range:
        return range(self.nodes[node, FIRST], self.nodes[node, FIRST] + self.nodes[node, COUNT])

    def street(self, node: int) -> int:
        return int(self.nodes[node, -1])

    def odds(self, node: int, texture: int, buckets: NDArray[np.uint8]) -> NDArray[np.float64]:
        """By action and holding."""
        _, _, count, slot, street = self.nodes[node].tolist()
        odds = self._odds[street][texture, slot : slot + count] + 1e-12
        return np.asarray((odds / odds.sum(axis=0))[:, buckets])


def write_book(progress: TrainingProgress) -> bytes:
    tree, arrays = progress.layout.flat, {}
    starts, streets = tree.blocks[:, [START, STREET]].repeat(tree.blocks[:, END] - tree.blocks[:, START], axis=0).T
    nodes = np.column_stack([tree.nodes[:, : SLOT + 1], streets]).astype(np.int32)
    turns, deals = nodes[:, KIND] < FOLDED, nodes[:, KIND] == DEAL
    nodes[turns, FIRST] += starts[turns]
    nodes[deals, FIRST] = tree.blocks[nodes[deals, FIRST], START]
    arrays["nodes"], arrays["shares"] = nodes.T, np.array(progress.layout.shares, np.float32)
    tables = [np.zeros(shape, np.uint8) for shape in zip(TEXTURES, tree.slots, WIDTHS, strict=True)]
    pairs = zip(progress.by_count(progress.sums), progress.by_count(progress.regrets), strict=True)
    for ((street, slots), sums), (_, regrets) in pairs:
        odds = mean_odds(sums, regrets)
        odds[odds < _LEAST_ODDS] = 0
        tables[street].transpose(1, 0, 2)[slots] = np.rint(_STEPS[street] * odds / odds.sum(axis=0))
    seconds, counts = round(progress.history[-1].seconds), tuple(tree.slots.tolist())
    header = _Header(FORMAT, fingerprint(), progress.terms, progress.boards, seconds, len(nodes), counts)
    return packed(header, arrays | {f"odds{street}": table for street, table in enumerate(tables)}, small=True)
