"""The 13×13 grid of starting hands in the terminal, with the odds of each action."""

from collections.abc import Sequence

import numpy as np
from rich.console import Console
from rich.text import Text

from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.holdings import Weights
from sidepot.rules import Action

_PASSIVE = {"fold": "#3b62a8", "call": "#2c7a4b"}
_RAISES = ("#b5651d", "#c42525", "#8e2a6b", "#5b2a86")  # smallest first. They must differ in 256 colours too
_CELL = 5  # characters, each coloured for a fifth of the hand's odds
_PURE = 0.95


def is_colourful(screen: Console) -> bool:
    return screen.color_system in ("256", "truecolor") and not screen.no_color


def legend(actions: Sequence[Action], names: Sequence[str], shares: Sequence[float]) -> Text:
    text = Text()
    for name, share, colour in zip(names, shares, _colours(actions), strict=True):
        text.append(" ").append(f" {name} {share:.0%} ", f"#ffffff on {colour}")
    return text


def coloured_grid(actions: Sequence[Action], cells: Sequence[Weights | None]) -> Text:
    """A cell has the odds of each action, or None for a hand that does not come this way."""
    colours, text = _colours(actions), Text()
    for cell, (name, odds) in enumerate(zip(CELL_NAMES, cells, strict=True)):
        text.append(" " if cell % 13 == 0 else "")
        if odds is None:
            text.append("·".center(_CELL), "dim")
        else:
            taken = np.searchsorted(odds.cumsum(), (np.arange(_CELL) + 0.5) / _CELL)
            for letter, action in zip(name.center(_CELL), taken, strict=True):
                text.append(letter, f"#ffffff on {colours[action]}")
        text.append("\n" if cell % 13 == 12 else " ")
    return text


def lettered_grid(names: Sequence[str], cells: Sequence[Weights | None]) -> str:
    """For where colours can't be shown. Each action must begin with a letter of its own."""
    letters = ["-" if name == "fold" else name[0].upper() for name in names]
    squares = []
    for name, odds in zip(CELL_NAMES, cells, strict=True):
        if odds is None:
            squares.append(" ·   ")
        elif odds.max() >= _PURE:
            squares.append(f"{name:3} {letters[odds.argmax()]}")
        else:
            squares.append(f"{name:3} {names[int(odds.argmax())][0]}")
    rows = [" " + " ".join(squares[start : start + 13]).rstrip() for start in range(0, len(squares), 13)]
    key = ", ".join(f"{letter} {name}" for letter, name in zip(letters, names, strict=True))
    return "\n".join([*rows, f" {key}.", " A small letter is a mixed hand's likeliest action.\n"])


def _colours(actions: Sequence[Action]) -> list[str]:
    raises = [action for action in actions if action.to]
    return [_PASSIVE.get(action.kind) or _RAISES[min(raises.index(action), len(_RAISES) - 1)] for action in actions]
