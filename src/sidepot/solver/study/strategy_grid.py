"""One point in a solution, as it is studied: over a whole range, on the 13×13 grid, and holding by holding."""

from dataclasses import dataclass

import numpy as np

from sidepot.cards.card import mask_of
from sidepot.cards.grid import CELL, CELL_NAMES, holding_name
from sidepot.cards.holdings import MASKS, Weights
from sidepot.solver.postflop.lines import LineLike, steps_of
from sidepot.solver.postflop.node import Node, Side
from sidepot.solver.postflop.solution import Solution
from sidepot.solver.study.locking import locked_odds

_TRACE = 0.001  # of the heaviest holding's weight: what is lighter is the solver's error
_COMBOS = np.bincount(CELL)


@dataclass(frozen=True)
class LineStep:
    name: str  # an action or a card
    player: Side | None  # None for a card


@dataclass(frozen=True)
class Group:
    """Some holdings, each counted by the chance that it is held here."""

    name: str
    weight: float  # how much of it comes here, from 0 to 1
    strategy: list[float]  # by action. Empty unless its player is to act
    action_values: list[float | None]
    value: float | None  # None where the other player never comes here
    equity: float | None
    locked: float  # the share of it that was held to its strategy here


@dataclass(frozen=True)
class Cell(Group):
    holdings: list[Group]


@dataclass(frozen=True)
class StrategyGrid:
    line: list[LineStep]
    board: list[str]
    pot: int
    stacks: list[int]
    bets: list[int]  # on this street
    to_act: Side | None
    actions: list[str]
    cards: list[str]  # those that can come, where one is dealt next
    reach: float  # how often the solution plays this line, given its cards
    player: Side  # whose hands these are
    overall: Group | None
    cells: list[Cell | None]  # row by row from AA
    # By cell: the share of it that a lock by hand holds to each action. None outside the player's starting range.
    locks: list[list[float] | None]


def walk(solution: Solution, line: LineLike) -> tuple[Node, list[LineStep], float]:
    """Where the line leads, who took each step, and how often the solution takes them all."""
    node, steps, reach = solution.at(), [], 1.0
    for step in steps_of(line):
        after = node.after([step])
        steps.append(LineStep(after.line[-1], node.player))
        reach *= float(node.frequencies[node.names.index(after.line[-1])]) if node.player else 1
        node = after
    return node, steps, reach


def chart(solution: Solution, line: LineLike = "", player: Side | None = None) -> StrategyGrid:
    """By default of the player to act, or else of the one out of position."""
    node, steps, reach = walk(solution, line)
    player = player or node.player or "oop"
    if player == node.player:
        strategy, action_values = np.nan_to_num(node.strategy), node.action_values
        values = (strategy * action_values).sum(axis=1)
    else:
        strategy = action_values = np.zeros((len(CELL), 0))
        values = node.values(player)
    weights = node.range(player) / max(solution.at().range(player).max(), 1)
    locked = node.locked & (player == node.player)
    table = np.column_stack([strategy, action_values, values, node.equity(player), locked])
    # Where the other player never comes, nothing is present, but there is still a strategy to show.
    presence, count = np.maximum(node.presence(player), 1e-9 * weights), strategy.shape[1]

    def group(name: str, members: np.ndarray, combos: int) -> Group:
        *means, value, equity, held = _means(table[members], presence[members])
        weight = round(float(weights[members].sum() / combos), 6)
        return Group(name, weight, [share or 0.0 for share in means[:count]], means[count:], value, equity, held or 0.0)

    held, cells = weights > _TRACE * weights.max(), list[Cell | None]()
    for cell, name in enumerate(CELL_NAMES):
        members = np.flatnonzero(held & (cell == CELL))[::-1]
        holdings = [group(holding_name(holding), np.array([holding]), 1) for holding in members]
        cells.append(Cell(**vars(group(name, members, _COMBOS[cell])), holdings=holdings) if holdings else None)
    overall = group("all", np.flatnonzero(weights), len(CELL)) if held.any() else None
    board, cards = list(map(str, node.board)), list(map(str, node.cards))
    chips, locks = (node.pot, [*node.stacks], [*node.bets]), _locks_by_cell(solution, node)
    return StrategyGrid(steps, board, *chips, node.player, node.names, cards, reach, player, overall, cells, locks)


def _locks_by_cell(solution: Solution, node: Node) -> list[list[float] | None]:
    if node.player is None:
        return [None] * len(CELL_NAMES)
    odds = locked_odds(solution, node)
    dealt = (solution.at().range(node.player) > 0) & (MASKS & mask_of(node.board) == 0)
    cells = (odds[:, dealt & (cell == CELL)] for cell in range(len(CELL_NAMES)))
    return [own.mean(axis=1).round(4).tolist() if own.size else None for own in cells]


def _means(table: Weights, weights: Weights) -> list[float | None]:
    known = np.isfinite(table)
    sums, totals = (weights @ np.where(known, table, 0)).tolist(), (weights @ known).tolist()
    return [round(part / total, 4) + 0.0 if total else None for part, total in zip(sums, totals, strict=True)]
