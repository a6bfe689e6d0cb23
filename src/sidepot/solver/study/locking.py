"""A solution's locked hands at one point, to show and to change on the 13×13 grid."""

from collections.abc import Mapping

import numpy as np

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.cards.ranges import Range, write_range
from sidepot.errors import IllegalError, quoted
from sidepot.solver.postflop.lines import LineLike
from sidepot.solver.postflop.locks import ByHand, placed_locks
from sidepot.solver.postflop.node import Node
from sidepot.solver.postflop.solution import Solution


def locked_odds(solution: Solution, node: Node) -> Weights:
    """By action and holding, and all zero for one that no lock names here."""
    found = list(_locks_at(solution, node).values())
    return found[-1] if found else np.zeros((len(node.actions), len(CELL)))


def relocked(solution: Solution, line: LineLike, cells: Mapping[str, str | None]) -> ByHand:
    """All its locks, with each of these cells held to an action after this line, or set free."""
    node = solution.at(line)
    if node.player is None:
        raise IllegalError("nobody is to act there")
    odds = locked_odds(solution, node)
    for cell, action in cells.items():
        if action not in (None, *node.names):
            raise IllegalError(f"the tree has no {quoted(action)} there: choose from {', '.join(node.names)}")
        odds[:, CELL_NAMES.index(cell) == CELL] = [[name == action] for name in node.names]
    replaced = _locks_at(solution, node)
    others = {where: hands for where, hands in solution._locks.items() if where not in replaced}
    hands = {name: text for name, row in zip(node.names, odds, strict=True) if (text := write_range(Range(row)))}
    return others | ({", ".join(node.line): hands} if hands else {})


def _locks_at(solution: Solution, node: Node) -> dict[str, Weights]:
    """By line, as it was written: "allin" and "bet 1000" can lead to one place."""
    placed = zip(solution._locks, placed_locks(solution.at()._place, solution._locks), strict=True)
    here = node.board, node._place.node
    return {line: odds for line, (place, odds) in placed if (place.cards, place.node) == here}
