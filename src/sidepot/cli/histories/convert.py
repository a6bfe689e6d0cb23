"""`sidepot convert`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.histories.reading import Files, MaxRaises, hands_in
from sidepot.cli.output import AsJson, complain, keep_former, print_json
from sidepot.errors import InvalidError, SidepotError
from sidepot.files import require_replaceable


def convert(
    files: Files,
    out: Annotated[Path, typer.Option(metavar="FILE.phhs", help="The file to write. A former one is kept.")],
    max_raises: MaxRaises = None,
    as_json: AsJson = False,
) -> None:
    """Gather PokerStars and PHH histories into one PHH file. A hand that can't be read is named and left out.

    Example: sidepot convert HH*.txt --out hands.phhs
    """
    from sidepot.arena.files import write_whole
    from sidepot.history.phh.codec import write_played
    from sidepot.history.played import Played

    _require_writable(out, files)
    written: list[str] = []
    refused: list[dict[str, object]] = []
    for file in files:
        for place, read in enumerate(hands_in(file, max_raises, progress=True), 1):
            if isinstance(read, Played):
                written.append(f"[{len(written) + 1}]\n{write_played(read)}")
                continue
            refused.append({"file": str(file), "hand": place, "error": str(read)})
            if not as_json:
                complain(f"{file}: {read}" if len(files) > 1 or isinstance(read, SidepotError) else str(read))
    if written:
        text = "\n".join(written)
        if not _is_within(out, text):
            keep_former(out)
        write_whole(out, text.encode())
    if as_json:
        print_json({"converted": len(written), "refused": refused})
    else:
        outcome = f"written to {out}" if written else "nothing was written"
        print(f"{len(written):,} converted, {len(refused):,} refused: {outcome}")
    raise typer.Exit(1 if refused else 0)


def _is_within(file: Path, text: str) -> bool:
    """Whether the text has each of the file's hands, word for word."""
    from sidepot.history.text import read_text

    try:
        return _hands_of(read_text(file)) <= _hands_of(text)
    except InvalidError:
        return False


def _hands_of(text: str) -> set[str]:
    return {hand.strip() for hand in re.split(r"(?m)^\[\d+\]$", text)}


def _require_writable(out: Path, files: list[Path]) -> None:
    """Before the reading, which may be long. The suffix also keeps a slip from replacing a history."""
    if out.suffix.lower() != ".phhs":
        raise InvalidError(f"the name after --out must end in .phhs, like {out.stem or 'hands'}.phhs")
    require_replaceable(out)
    for file in files:
        with suppress(OSError):  # one of the two is missing
            if file.samefile(out):
                raise InvalidError(f"{out} is one of the files to read: choose another name after --out")
