"""What the arena's commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.output import console

if TYPE_CHECKING:
    from rich.text import Text

Stack = Annotated[int, typer.Option(min=1, metavar="BB", help="In big blinds, reset each hand.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="N", help="The same result every time, on any workers.")]
WorkerCount = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes.  [default: one for each core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler instead.")]


@contextmanager
def progress(doing: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, where that is a terminal."""
    from rich.progress import MofNCompleteColumn, Progress

    screen, columns = console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.advance(task, done)


def rate(mean: float, ci95: float) -> "Text":
    """Coloured only where the interval is clear of zero."""
    from rich.text import Text

    style = "green" if mean > ci95 else "red" if mean < -ci95 else ""
    return Text(f"{mean:+z,.1f} ± {f'{ci95:,.1f}' if isfinite(ci95) else '?'}", style)
