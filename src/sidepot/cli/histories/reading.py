"""What the commands that read hand histories share."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.output import console
from sidepot.errors import SidepotError

if TYPE_CHECKING:
    from sidepot.history.played import Played
    from sidepot.history.reading import Refused

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="PHH or PokerStars files, of one hand or many.")]
MaxRaises = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Hold PHH limit hands that state no cap to this one.")
]


def hands_in(file: Path, max_raises: int | None, progress: bool) -> Iterator["Played | Refused | SidepotError"]:
    """A bare error is about the whole file. Progress goes to a terminal only."""
    from sidepot.history.reading import History

    try:
        history = History.open(file, max_raises)
        if not progress or not sys.stderr.isatty():
            yield from history
            return
        from rich.markup import escape
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(history, history.size, description=escape(file.name))
    except SidepotError as error:
        yield error
