"""What the commands share: options, JSON, progress and colour."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cards.card import Card, with_symbol
from sidepot.files import set_aside

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
GameKey = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="GAME",
        help="nlhe, lhe, plhe or spread (no-limit, limit, pot-limit or spread-limit hold'em), plo (Omaha) or draw.",
    ),
]

_SUIT_COLOURS = {"♣": "#0a7030", "♦": "#1450c8", "♥": "#c81428", "♠": "#000000"}
_CARD = re.compile(r"(?:10|[2-9JQKA])([♣♦♥♠])")


def print_json(value: object) -> None:
    print(json.dumps(_finite(value)))


def _finite(value: object) -> object:
    """JSON has no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value


def complain(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)


def keep_former(path: Path) -> None:
    """Call it before a file is written over."""
    if kept := set_aside(path):
        print(f"The former {path} is kept in {kept}.", file=sys.stderr)


def owning_up_to_compiling(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with a line on standard error if it has to compile kernels."""

    def say() -> None:
        print("Compiling for this machine. This can take a minute, and is done only once.", file=sys.stderr, flush=True)

    @wraps(command)
    def run(**options: object) -> None:
        from sidepot.kernels.compiling import watching_for_compiling

        with watching_for_compiling(say):
            command(**options)

    return run


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(highlight=False, markup=False, emoji=False, stderr=stderr)


@contextmanager
def progress(doing: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, where that is a terminal."""
    from rich.progress import MofNCompleteColumn, Progress

    screen, columns = console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.advance(task, done)


def table(*headers: str) -> "Table":
    """A header that starts with > is for a column of numbers."""
    from rich import box
    from rich.table import Column, Table

    columns = [Column(name.lstrip(">"), justify="right" if name.startswith(">") else "left") for name in headers]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)


def coloured(line: str, style: str = "") -> "Text":
    """The line, with any cards in it drawn in the four colours."""
    from rich.text import Text

    text = Text(line, style)
    for card in _CARD.finditer(line):
        text.stylize(f"not dim bold {_SUIT_COLOURS[card[1]]} on #ffffff", *card.span())
    return text


def card_faces(cards: Iterable[Card]) -> "Text":
    return coloured(" ".join(map(with_symbol, cards)).replace("??", "▒▒"))
