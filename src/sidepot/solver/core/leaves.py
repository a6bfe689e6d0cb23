"""What folds and showdowns are worth to each hand, against the other player's range there.

A showdown is a sweep over the hands in order of strength, with a running sum for each card to take out the hands
that it blocks. One sweep can't be vectorised, but a board has many leaves: each has a lane.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sidepot.kernels.floats import filled, load, store, transposed
from sidepot.kernels.jit import inline
from sidepot.solver.core.boards import HIGH_CARD, LOW_CARD, NO_BETTER, TWIN, WEAKER, BoardTables
from sidepot.solver.core.tree import LANES, Flat

Floats = NDArray[np.float32]


class Workspace(NamedTuple):
    """One thread's working space."""

    rows: Floats  # by node and hand: the other player's range on the way down, and values on the way back up
    ranges: Floats  # by hand and lane, with a last row of zeros
    values: Floats  # by hand and lane
    by_card: Floats  # by card and lane


def aligned_zeros(count: int, kind: DTypeLike = np.float32) -> Floats:
    """They begin on a cache line, so that no vector straddles two."""
    zeros = np.zeros(count + 32, kind)
    return zeros[-zeros.ctypes.data % 64 // zeros.itemsize :][:count]


def new_workspace(rows: int, width: int) -> Workspace:
    shapes = (rows, width), (width + 1, LANES), (width, LANES), (52, LANES)
    return Workspace(*(aligned_zeros(rows * lanes).reshape(rows, lanes) for rows, lanes in shapes))


@inline
def lanes_at(table: Floats, row: int) -> Any:
    return load(table, row * LANES, LANES)


@inline
def _block(table: Floats, starts: Any, shift: int) -> Any:
    a, b, c, d, e, f, g, h = starts
    return transposed((
        load(table, a + shift, LANES), load(table, b + shift, LANES), load(table, c + shift, LANES),
        load(table, d + shift, LANES), load(table, e + shift, LANES), load(table, f + shift, LANES),
        load(table, g + shift, LANES), load(table, h + shift, LANES),
    ))  # fmt: skip


@inline
def _turn_over(source: Floats, starts: Any, step: int, target: Floats, ends: Any, stride: int, hands: int) -> None:
    """From a row for each leaf to a lane for each, or back."""
    for hand in range(0, hands, LANES):
        block = _block(source, starts, hand * step)
        for nth in range(LANES):
            store(target, ends[nth] + hand * stride, block[nth])


@inline
def _add(workspace: Workspace, rivals: Any, hand: int) -> Any:
    weight, high, low = lanes_at(workspace.ranges, hand), rivals[HIGH_CARD, hand], rivals[LOW_CARD, hand]
    store(workspace.by_card, high * LANES, lanes_at(workspace.by_card, high) + weight)
    store(workspace.by_card, low * LANES, lanes_at(workspace.by_card, low) + weight)
    return weight


@inline
def _unblocked(workspace: Workspace, total: Any, own: Any, hand: int) -> Any:
    return total - lanes_at(workspace.by_card, own[HIGH_CARD, hand]) - lanes_at(workspace.by_card, own[LOW_CARD, hand])


@inline
def _clear(workspace: Workspace) -> Any:
    for card in range(52):
        store(workspace.by_card, card * LANES, filled(0, LANES))
    return filled(0, LANES)


@inline
def _add_all(workspace: Workspace, rivals: Any, against: int) -> Any:
    total = _clear(workspace)
    for rival in range(against):
        total += _add(workspace, rivals, rival)
    return total


@inline
def _met(workspace: Workspace, total: Any, own: Any, hand: int) -> Any:
    return _unblocked(workspace, total, own, hand) + lanes_at(
        workspace.ranges, own[TWIN, hand]
    )  # the twin went out twice


@inline
def _folds(workspace: Workspace, own: Any, count: int, rivals: Any, against: int, stakes: Any) -> None:
    total = _add_all(workspace, rivals, against)
    for hand in range(count):
        store(workspace.values, hand * LANES, _met(workspace, total, own, hand) * stakes)


@inline
def _take_rake(workspace: Workspace, own: Any, count: int, rivals: Any, against: int, rakes: Any) -> None:
    total = _add_all(workspace, rivals, against)
    for hand in range(count):
        store(
            workspace.values, hand * LANES, lanes_at(workspace.values, hand) - _met(workspace, total, own, hand) * rakes
        )


@inline
def _showdowns(workspace: Workspace, own: Any, count: int, rivals: Any, against: int, stakes: Any) -> None:
    total, rival = _clear(workspace), 0
    for hand in range(count):
        while rival < own[WEAKER, hand]:
            total += _add(workspace, rivals, rival)
            rival += 1
        store(workspace.values, hand * LANES, _unblocked(workspace, total, own, hand))
    total, rival = _clear(workspace), against
    for hand in range(count - 1, -1, -1):
        while rival > own[NO_BETTER, hand]:
            rival -= 1
            total += _add(workspace, rivals, rival)
        store(
            workspace.values,
            hand * LANES,
            (lanes_at(workspace.values, hand) - _unblocked(workspace, total, own, hand)) * stakes,
        )


@inline
def value_leaves(tree: Flat, tables: BoardTables, workspace: Workspace, board: int, player: int) -> None:
    span, width = tree.spans[tables.streets[board]], workspace.rows.shape[1]
    own, count = tables.hands[board, player], tables.counts[board, player]
    rivals, against = tables.hands[board, 1 - player], tables.counts[board, 1 - player]
    lanes, source = (0, 8, 16, 24, 32, 40, 48, 56), tree.sources[player]
    for hand in range(count, count + -count % LANES):
        store(workspace.values, hand * LANES, filled(0, LANES))
    for at in range(span[0], span[2], LANES):
        a, b, c, d, e, f, g, h = tree.leaves[at : at + LANES]
        starts = (
            source[a] * width, source[b] * width, source[c] * width, source[d] * width,
            source[e] * width, source[f] * width, source[g] * width, source[h] * width,
        )  # fmt: skip
        _turn_over(workspace.rows, starts, 1, workspace.ranges, lanes, LANES, against)
        stakes = load(tree.stakes, player * len(tree.leaves) + at, LANES)
        if at < span[1]:
            _folds(workspace, own, count, rivals, against, stakes)
        else:
            _showdowns(workspace, own, count, rivals, against, stakes)
            if len(tree.rakes):
                _take_rake(workspace, own, count, rivals, against, load(tree.rakes, at, LANES))
        ends = (a * width, b * width, c * width, d * width, e * width, f * width, g * width, h * width)
        _turn_over(workspace.values, lanes, LANES, workspace.rows, ends, 1, count)
