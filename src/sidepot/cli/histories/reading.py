"""What the commands that read hand histories share."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.output import console
from sidepot.errors import quoted

if TYPE_CHECKING:
    from sidepot.history.files import Found

Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="Hand histories, in PHH or from a poker site: files, folders or zip files."),
]
MaxRaises = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Hold PHH limit hands that state no cap to this one.")
]


def hands_in(path: Path, max_raises: int | None, progress: bool) -> Iterator["Found"]:
    """Of a file, a folder or a zip. Progress goes to a terminal only."""
    from sidepot.history.files import files_at, read_file, read_path

    if not progress or not sys.stderr.isatty():
        yield from read_path(path, max_raises)
        return
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        for file in files_at(path):
            bar.reset(task, total=file.size(), description=escape(printable(Path(file.name).name)))
            for found in read_file(file, max_raises):
                yield found
                bar.advance(task)


def refusal(found: "Found", with_file: bool) -> str:
    """Why it was not read. An error about a whole file always names it."""
    return (
        f"{printable(found.file)}: {found.read}" if with_file or isinstance(found.read, Exception) else str(found.read)
    )


def printable(name: str) -> str:
    """A name in a zip can hold anything."""
    return quoted(name, 1000)[1:-1]
