"""`sidepot backup` and `sidepot restore`: a whole room in one file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.output import AsJson, print_json

if TYPE_CHECKING:
    from sidepot.web.server.backup.saving import Backup


def backup(
    file: Annotated[
        Path, typer.Argument(help="A file, or a folder for one named for the time.", show_default="this folder")
    ] = Path(),
    replace: Annotated[bool, typer.Option("--replace", help="Write over an earlier backup of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Save the whole room to one file, while people play. The file holds the room's key: keep it private.

    Example: sidepot backup club.backup
    """
    from rich.filesize import decimal

    from sidepot.web.server.backup.saving import back_up

    made = back_up(file, replace=replace)
    if as_json:
        print_json(_facts(made))
        return
    typer.echo(f"Saved {_contents(made)} to {made.path} ({decimal(made.path.stat().st_size)}).")
    typer.echo("It holds the room's key and the decks in play: keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="Made by `sidepot backup`.", show_default=False)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the place of a room that has players. That is backed up first.")
    ] = False,
    while_open: Annotated[
        bool, typer.Option("--while-open", help="Go on although the room is open. Start it again afterwards.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring a backup back, into this machine's room or the database at SIDEPOT_DATABASE_URL.

    Example: sidepot restore club.backup
    """
    from sidepot.web.server.backup import restoring

    done = restoring.restore(file, replace=replace, while_open=while_open)
    former = {"room": done.former_room, "key": done.former_key}
    if as_json:
        print_json(_facts(done.backup) | {f"former_{what}": path and str(path) for what, path in former.items()})
        return
    typer.echo(f"Restored {_contents(done.backup)}, as of {done.backup.header.made:%Y-%m-%d %H:%M} UTC.")
    for what, path in former.items():
        if path:
            typer.echo(f"The former {what} is kept in {path}.")
    if while_open:
        typer.echo("If the room is open, start it again now.")


def _facts(backup: "Backup") -> dict[str, object]:
    made = {"release": backup.header.release, "made": backup.header.made.isoformat()}
    return {"file": str(backup.path), "bytes": backup.path.stat().st_size, **made, "rows": backup.rows}


def _contents(backup: "Backup") -> str:
    tables = {"player": "accounts_user", "game": "table_table", "hand": "notepad_entry"}
    counts = {noun: backup.rows.get(table, 0) for noun, table in tables.items()}
    return "{}, {} and {}".format(*(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items()))
