"""A solution in the terminal."""

import numpy as np
from rich.text import Text

from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cli.output import card_faces, console, table
from sidepot.solver.solution import Node, Side, Solution

_PLAYERS = {"oop": "Out of position", "ip": "In position"}
_PASSIVE = {"fold": "#3b62a8", "call": "#2c7a4b"}
_RAISES = ("#b5651d", "#b8392d", "#8e2a6b", "#5b2a86")  # smallest first
_CELL = 5  # characters, each coloured for a fifth of the hand's odds


def show_solution(solution: Solution, node: Node, target: float | None) -> None:
    screen, values = console(), table("Player", ">Value")
    for player, value in zip(_PLAYERS.values(), (solution.ev_oop, solution.ev_ip), strict=True):
        values.add_row(player, f"{value:,.2f}")
    effort = f"after {solution.iterations:,} iterations and {solution.seconds:,.2f} s"
    screen.print("", values, f" Exploitable for {solution.exploitability:.2f}% of the pot, {effort}.", sep="\n")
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
        screen.print(f" {_PLAYERS[node.player]}:", _legend(node), "\n\n", _grid(node, node.player), sep="")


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


def _grid(node: Node, player: Side) -> Text:
    weights, odds, colours, text = node.range(player), np.nan_to_num(node.strategy), _colours(node), Text()
    for cell, name in enumerate(CELL_NAMES):
        own, label = weights * (cell == CELL), name.center(_CELL)
        text.append(" " if cell % 13 == 0 else "")
        if own.sum() < 0.005 * weights.max():
            text.append("·".center(_CELL), "dim")
        else:
            actions = np.searchsorted((own @ odds).cumsum() / own.sum(), (np.arange(_CELL) + 0.5) / _CELL)
            for letter, action in zip(label, actions, strict=True):
                text.append(letter, f"#ffffff on {colours[action]}")
        text.append("\n" if cell % 13 == 12 else " ")
    return text
