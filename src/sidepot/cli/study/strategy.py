"""A solution in the terminal."""

import numpy as np
from rich.table import Table

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.cli.output import card_faces, console, table
from sidepot.cli.study.action_grid import coloured_grid, is_colourful, legend
from sidepot.solver.postflop.node import Node, Side
from sidepot.solver.postflop.solution import Solution

_PLAYERS = {"oop": "Out of position", "ip": "In position"}


def show_solution(solution: Solution, node: Node, target: float | None) -> None:
    screen, values = console(), table("Player", ">Value")
    for player, value in zip(_PLAYERS.values(), (solution.ev_oop, solution.ev_ip), strict=True):
        values.add_row(player, f"{value:,.2f}")
    effort = f"after {solution.iterations:,} iterations and {solution.seconds:,.2f} s"
    quality = "A quick solve" if solution.quick else f"Exploitable for {solution.exploitability:.2f}% of the pot"
    screen.print("", values, f" {quality}, {effort}.", sep="\n")
    if target is not None and solution.exploitability > target:
        screen.print(f" It stopped short of the target, {target:g}%.", style="yellow")
    screen.print(
        "\n", card_faces(node.board), f" Pot {node.pot:,}", *[f" after {', '.join(node.line)}"] * bool(node.line)
    )
    if node.player is None:
        screen.print(" A card comes next: add one to --line." if node.cards else " The hand is over.")
    elif not node.presence(node.player).any():
        screen.print(" The solution never plays this line.")
    else:
        shares = legend(node.actions, node.names, node.frequencies.tolist())
        screen.print(f" {_PLAYERS[node.player]}:", shares, "\n", sep="")
        cells = _cells(node, node.player)
        screen.print(coloured_grid(node.actions, cells) if is_colourful(screen) else _figures(node, cells))


def _cells(node: Node, player: Side) -> list[Weights | None]:
    """The odds of each action in each square of the grid, or None where next to nothing comes this way."""
    weights, odds = node.range(player), np.nan_to_num(node.strategy)
    squares = (weights * (cell == CELL) for cell in range(len(CELL_NAMES)))
    return [own @ odds / own.sum() if own.sum() >= 0.005 * weights.max() else None for own in squares]


def _figures(node: Node, cells: list[Weights | None]) -> Table:
    """For where the grid's colours can't be shown."""
    rows = table("Hand", *(f">{name}" for name in node.names))
    for name, odds in zip(CELL_NAMES, cells, strict=True):
        if odds is not None:
            rows.add_row(name, *(f"{share:.0%}" for share in odds))
    return rows
