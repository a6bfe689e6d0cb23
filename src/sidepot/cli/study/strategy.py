"""A solution in the terminal."""

import numpy as np
from rich.table import Table
from rich.text import Text

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.cli.output import card_faces, console, table
from sidepot.solver.postflop.node import Node, Side
from sidepot.solver.postflop.solution import Solution

_PLAYERS = {"oop": "Out of position", "ip": "In position"}
_PASSIVE = {"fold": "#3b62a8", "call": "#2c7a4b"}
_RAISES = ("#b5651d", "#c42525", "#8e2a6b", "#5b2a86")  # smallest first. They must differ in 256 colours too
_CELL = 5  # characters, each coloured for a fifth of the hand's odds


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
        colourful = screen.color_system in ("256", "truecolor") and not screen.no_color
        screen.print(f" {_PLAYERS[node.player]}:", _legend(node), "\n", sep="")
        screen.print((_grid if colourful else _figures)(node, node.player))


def _colours(node: Node) -> list[str]:
    raises = [action for action in node.actions if action.to]
    return [
        _PASSIVE.get(action.kind) or _RAISES[min(raises.index(action), len(_RAISES) - 1)] for action in node.actions
    ]


def _legend(node: Node) -> Text:
    text = Text()
    for name, share, colour in zip(node.names, node.frequencies, _colours(node), strict=True):
        text.append(" ").append(f" {name} {share:.0%} ", f"#ffffff on {colour}")
    return text


def _cells(node: Node, player: Side) -> list[Weights | None]:
    """The odds of each action in each square of the grid, or None where next to nothing comes this way."""
    weights, odds = node.range(player), np.nan_to_num(node.strategy)
    squares = (weights * (cell == CELL) for cell in range(len(CELL_NAMES)))
    return [own @ odds / own.sum() if own.sum() >= 0.005 * weights.max() else None for own in squares]


def _figures(node: Node, player: Side) -> Table:
    """For where the grid's colours can't be shown."""
    rows = table("Hand", *(f">{name}" for name in node.names))
    for name, odds in zip(CELL_NAMES, _cells(node, player), strict=True):
        if odds is not None:
            rows.add_row(name, *(f"{share:.0%}" for share in odds))
    return rows


def _grid(node: Node, player: Side) -> Text:
    colours, text = _colours(node), Text()
    for cell, (name, odds) in enumerate(zip(CELL_NAMES, _cells(node, player), strict=True)):
        text.append(" " if cell % 13 == 0 else "")
        if odds is None:
            text.append("·".center(_CELL), "dim")
        else:
            actions = np.searchsorted(odds.cumsum(), (np.arange(_CELL) + 0.5) / _CELL)
            for letter, action in zip(name.center(_CELL), actions, strict=True):
                text.append(letter, f"#ffffff on {colours[action]}")
        text.append("\n" if cell % 13 == 12 else " ")
    return text
