"""`sidepot watch`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.histories.reading import printable, refusal
from sidepot.cli.output import complain
from sidepot.errors import InvalidError


def watch(
    folder: Annotated[Path, typer.Argument(help="Where the poker site saves its hand histories.", show_default=False)],
    account: Annotated[
        str | None,
        typer.Option(metavar="USERNAME", help="Whose notepad they go to.  [default: the room's only player]"),
    ] = None,
    player: Annotated[str, typer.Option(metavar="NAME", help="Your name, in hands that don't say who you were.")] = "",
) -> None:
    """Import a folder's hands into your notepad as they are played. Ctrl-C stops it.

    Example: sidepot watch ~/PokerStars/HandHistory
    """
    try:
        next(folder.iterdir(), None)
    except OSError as error:
        raise InvalidError(f"can't watch {folder}: {error.strerror}") from None
    from sidepot.web.server.host.opening import database_in_words, open_room

    open_room()
    from sidepot.web.server.host import chores
    from sidepot.web.study.imports.watching import FolderWatcher

    with database_in_words(), suppress(KeyboardInterrupt):
        user = chores.account(account) if account else chores.only_player()
        print(f"Watching {folder} for {'the guest' if user.is_guest else user.username}. Ctrl-C stops it.", flush=True)
        for path, added, refused in FolderWatcher(user, folder, player).follow():
            for found in refused:
                complain(refusal(found, with_file=True))
            if added:
                print(f"{printable(path.name)}: {added:,} hand{'s' * (added != 1)} added", flush=True)
