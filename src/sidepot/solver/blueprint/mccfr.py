"""Monte Carlo CFR that samples boards. On each, every holding meets the other player's whole range.

A street's betting is worked out by bucket, and ranges and values pass between streets by path. The two players' cards
are taken to be independent, given the board.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.holdings import Masks
from sidepot.kernels.floats import load, store
from sidepot.kernels.jit import inline, kernel
from sidepot.solver.blueprint.buckets import WIDTHS, Sorter
from sidepot.solver.blueprint.layout import CLOSE, END, LEAF, START, STREET, Blocks
from sidepot.solver.blueprint.paths import POSSIBLE, RIVER, WIDEST, Paths, paths_on
from sidepot.solver.core.cfr import FOLLOW, LEARN, Pass
from sidepot.solver.core.leaves import Floats, aligned_zeros
from sidepot.solver.core.street import SOURCE, ascend, descend, fill_row, row_sum
from sidepot.solver.core.tree import FOLDED, KIND, LANES, SHOWDOWN

# A block that less of the other player's range reaches is visited only now and then, and counts for more when it is.
_RARE = 0.12
# A called all-in is cheap to visit and swings a whole stack, so its sampling noise would decide which hands call.
_RARE_ALL_IN = (1e-6, 0.02, 0.06)  # by the street of the call


class Scratch(NamedTuple):
    """All by street, for the block that is open on it."""

    rows: Floats  # by node and bucket: the other's range on the way down, and values on the way up
    own: Floats  # by node and bucket: the player's chance of getting there from the block's first node
    shares: Floats  # by path: its share of its bucket, in the other's range
    values: Floats  # by path, for one holding
    folds: Floats  # by bucket: the same, from the block's folds
    open: NDArray[np.int64]


def new_scratch(tree: Blocks) -> Scratch:
    most = int((tree.blocks[:, END] - tree.blocks[:, START]).max())
    shapes = (most, WIDEST), (most, WIDEST), (POSSIBLE,), (POSSIBLE,), (WIDEST,)
    rows, own, shares, values, folds = (aligned_zeros(4 * int(np.prod(shape))).reshape(4, *shape) for shape in shapes)
    return Scratch(rows, own, shares, values, folds, np.zeros(4, np.int64))


@inline
def _at(tree: Blocks, paths: Paths, street: int) -> int:
    at: int = tree.starts[street] + paths.textures[street] * tree.slots[street] * WIDTHS[street]
    return at


@inline
def _carry_down(paths: Paths, scratch: Scratch, street: int, source: int, boost: np.float32) -> None:
    """From a row of the street before."""
    reach, shares, masses = scratch.shares[street], scratch.shares[street - 1], scratch.rows[street - 1, source]
    buckets, onward = paths.buckets[street - 1], paths.onward[street - 1]
    reach[: paths.counts[street]] = 0
    for path in range(paths.counts[street - 1]):
        reach[onward[path]] += shares[path] * masses[buckets[path]] * boost


@inline
def _open(tree: Blocks, paths: Paths, regrets: Floats, sums: Floats, scratch: Scratch, block: int, how: Pass) -> None:
    street, nodes = tree.blocks[block, STREET], tree.nodes[tree.blocks[block, START] : tree.blocks[block, END]]
    rows, reach, buckets, width = scratch.rows[street], scratch.shares[street], paths.buckets[street], WIDTHS[street]
    scratch.open[street], at = block, _at(tree, paths, street)
    fill_row(rows, 0, width, 0)
    for path in range(paths.counts[street]):
        rows[0, buckets[path]] += reach[path]
    descend(nodes, regrets, sums, rows, at, width, how)
    if street < RIVER:
        for path in range(paths.counts[street]):
            reach[path] /= rows[0, buckets[path]] + np.float32(1e-30)
        scratch.values[street, : paths.counts[street]] = 0
        fill_row(scratch.own[street], 0, width, 1)
        descend(nodes, regrets, sums, scratch.own[street], at, width, Pass(1 - how.player, FOLLOW, 1.0, 1.0, 1.0))


@inline
def _showdown(paths: Paths, scratch: Scratch, source: int, node: int, stake: float) -> None:
    rows, buckets, weights = scratch.rows[RIVER], paths.buckets[RIVER], paths.weights[RIVER]
    lead = -row_sum(rows, source, WIDTHS[RIVER])  # the weight of the weaker hands, less that of all the others
    if source != node:  # otherwise the buckets not in use already hold 0
        fill_row(rows, node, WIDTHS[RIVER], 0)
    for path in range(paths.counts[RIVER]):
        tied = rows[source, buckets[path]]
        rows[node, buckets[path]] = (lead + tied) * stake * weights[path]
        lead += tied + tied


@inline
def _close(tree: Blocks, paths: Paths, regrets: Floats, scratch: Scratch, block: int, how: Pass) -> None:
    street, nodes = tree.blocks[block, STREET], tree.nodes[tree.blocks[block, START] : tree.blocks[block, END]]
    rows, folds, width = scratch.rows[street], scratch.folds[street], WIDTHS[street]
    fill_row(scratch.folds, street, width, 0)
    for node in range(len(nodes)):
        source, stake = nodes[node, SOURCE + how.player], tree.stakes[tree.blocks[block, START] + node]
        if nodes[node, KIND] == SHOWDOWN:
            _showdown(paths, scratch, source, node, stake)
        elif nodes[node, KIND] == FOLDED:
            gain, own = row_sum(rows, source, width) * (-stake if how.player else stake), nodes[node, -1 - how.player]
            for at in range(0, width, LANES):
                store(rows, node * WIDEST + at, load(paths.sizes, street * WIDEST + at, LANES) * gain)
            for at in range(0, width if street < RIVER else 0, LANES):
                store(folds, at, load(folds, at, LANES) + load(scratch.own[street], own * WIDEST + at, LANES) * gain)
    ascend(nodes, regrets, rows, _at(tree, paths, street), width, how)
    values, buckets = scratch.values[street], paths.buckets[street]
    if street == RIVER:
        for path in range(paths.counts[street]):
            values[path] = rows[0, buckets[path]] / paths.weights[street, path]
    else:
        for path in range(paths.counts[street]):
            values[path] += folds[buckets[path]]


@inline
def _carry_up(paths: Paths, scratch: Scratch, street: int, leaf: int, own: int) -> None:
    """To a leaf of the street before."""
    before, after = street - 1, scratch.values[street]
    row, reach, values = scratch.rows[before, leaf], scratch.own[before, own], scratch.values[before]
    buckets, onward, weights = paths.buckets[before], paths.onward[before], paths.weights[before]
    fill_row(scratch.rows[before], leaf, WIDTHS[before], 0)
    for path in range(paths.counts[before]):
        value, bucket = after[onward[path]], buckets[path]
        row[bucket] += weights[path] * value
        values[path] += reach[bucket] * value


@inline
def _walk(tree: Blocks, paths: Paths, regrets: Floats, sums: Floats, scratch: Scratch, how: Pass, luck: int) -> float:
    """Returns the player's value on this board, in big blinds. `luck` seeds the visits to rare blocks."""
    for path in range(paths.counts[0]):
        scratch.shares[0, path] = paths.weights[0, path]
    step = 0
    while step < len(tree.steps):
        opening = tree.steps[step] >= 0
        block = tree.steps[step] if opening else ~tree.steps[step]
        street, leaf, step = tree.blocks[block, STREET], tree.blocks[block, LEAF], step + 1
        entry = tree.blocks[scratch.open[street - 1], START] + leaf if street else 0
        if not opening:
            _close(tree, paths, regrets, scratch, block, how)
            if street:
                _carry_up(paths, scratch, street, leaf, tree.nodes[entry, -1 - how.player])
            continue
        if street:
            source, luck = tree.nodes[entry, SOURCE + how.player], luck * 6364136223846793005 + 1442695040888963407
            all_in = tree.blocks[block, END] - tree.blocks[block, START] == 1
            rare = _RARE_ALL_IN[street - 1] if all_in else _RARE
            chance = min(row_sum(scratch.rows[street - 1], source, WIDTHS[street - 1]) / rare, 1.0)
            if street > 1 and tree.blocks[scratch.open[street - 1], START] == entry:
                chance = 1.0  # the rest of a run-out
            if chance <= (luck >> 40 & 0xFFFFFF) / 0x1000000 + 1e-9:
                fill_row(scratch.rows[street - 1], leaf, WIDTHS[street - 1], 0)
                step = tree.blocks[block, CLOSE] + 1
                continue
            _carry_down(paths, scratch, street, source, np.float32(1 / chance))
        _open(tree, paths, regrets, sums, scratch, block, how)
    return row_sum(scratch.rows[0], 0, WIDTHS[0])


@kernel
def learn_boards(
    tree: Blocks, sorter: Sorter, regrets: Floats, sums: Floats, scratch: Scratch, boards: Masks, luck: Masks
) -> float:
    """Each board is a row of five cards' masks, and each player takes a turn on it. Returns the button's mean value."""
    value = 0.0
    for nth in range(len(boards)):
        paths = paths_on(sorter, boards[nth], tree.slots > 0)
        for player in range(2):
            gain = _walk(tree, paths, regrets, sums, scratch, Pass(player, LEARN, 1.0, 1.0, 1.0), luck[nth] + player)
            value += gain if player else -gain
    return value / (2 * len(boards))
