"""What the arena's commands share."""

from contextlib import AbstractContextManager
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.text import Text

    from sidepot.arena.workers import Workers

Stack = Annotated[int, typer.Option(min=1, metavar="BB", help="In big blinds, reset each hand.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="N", help="The same result every time, on any workers.")]
WorkerCount = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes.  [default: one for each core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler instead.")]
Clock = Annotated[float, typer.Option(metavar="SECONDS", help="For each of a bot's answers.")]
Out = Annotated[Path | None, typer.Option(metavar="FILE.phhs", help="Add every hand to this file.")]


def workers_for(count: int | None, cluster: str | None) -> "AbstractContextManager[Workers]":
    """Without a count, one for each core."""
    from sidepot.arena.workers import hire
    from sidepot.kernels.threads import all_cores

    return hire(count or all_cores(), cluster)


def rate(mean: float, ci95: float) -> "Text":
    """Coloured only where the interval is clear of zero."""
    from rich.text import Text

    style = "green" if mean > ci95 else "red" if mean < -ci95 else ""
    return Text(f"{mean:+z,.1f} ± {f'{ci95:,.1f}' if isfinite(ci95) else '?'}", style)
