"""`sidepot convert`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.histories.reading import Files, MaxRaises, hands_in, refusal
from sidepot.cli.output import AsJson, complain, keep_former, print_json
from sidepot.errors import InvalidError, SidepotError
from sidepot.files import replacing, require_replaceable


class HistoryFormat(StrEnum):
    PHH = "phh"
    POKERSTARS = "pokerstars"


_SUFFIXES = {HistoryFormat.PHH: ".phhs", HistoryFormat.POKERSTARS: ".txt"}


def convert(
    files: Files,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write. A former one is kept.")],
    to: Annotated[
        HistoryFormat,
        typer.Option(help="PHH, in a .phhs file, or for other trackers PokerStars' text, in a .txt file."),
    ] = HistoryFormat.PHH,
    max_raises: MaxRaises = None,
    as_json: AsJson = False,
) -> None:
    """Gather hand histories from any site into one file. A hand that can't be read is named and left out.

    Example: sidepot convert HH*.txt --out hands.phhs
    """
    _require_writable(out, _SUFFIXES[to], files)
    refused: list[dict[str, object]] = []
    converted = _write(out, _converted(files, to, max_raises, refused, quiet=as_json), numbered=to is HistoryFormat.PHH)
    if as_json:
        print_json({"converted": converted, "refused": refused})
    else:
        outcome = f"written to {out}" if converted else "nothing was written"
        print(f"{converted:,} converted, {len(refused):,} refused: {outcome}")
    raise typer.Exit(1 if refused else 0)


def _converted(
    files: list[Path], to: HistoryFormat, max_raises: int | None, refused: list[dict[str, object]], quiet: bool
) -> Iterator[str]:
    """Each hand's text. The others are added to `refused`."""
    from sidepot.history.phh.codec import write_played
    from sidepot.history.played import Played
    from sidepot.history.reading import Refused
    from sidepot.history.sites.pokerstars.writing import write_pokerstars

    write = write_played if to is HistoryFormat.PHH else write_pokerstars
    for file in files:
        for found in hands_in(file, max_raises, progress=True):
            if isinstance(found.read, Played):
                try:
                    yield write(found.read)
                    continue
                except SidepotError as error:
                    found = found._replace(read=Refused(found.place, error, found.read.origin.number))
            refused.append({"file": found.file, "hand": found.place, "error": str(found.read)})
            if not quiet:
                complain(refusal(found, with_file=len(files) > 1 or found.file != str(file)))


def _write(out: Path, hands: Iterator[str], numbered: bool) -> int:
    """Gives how many. The former file is kept, unless the new one has each of its hands word for word."""
    if (first := next(hands, None)) is None:
        return 0
    former = _hands_of(out)
    with replacing(out) as file:
        for number, hand in enumerate(chain([first], hands), 1):
            former.discard(hand.strip())
            file.write(("\n" * (number > 1) + f"[{number}]\n{hand}" if numbered else hand).encode())
        if former:
            keep_former(out)
    return number


def _hands_of(file: Path) -> set[str]:
    from sidepot.history.text import read_text

    try:
        return {hand.strip() for hand in re.split(r"(?m)^\[\d+\]$|^(?=PokerStars Hand #)", read_text(file))} - {""}
    except InvalidError as error:
        return {str(error)}  # which is no hand's text, so the file is kept


def _require_writable(out: Path, suffix: str, files: list[Path]) -> None:
    """Before the reading, which may be long. The suffix also keeps a slip from replacing a history."""
    if out.suffix.lower() != suffix:
        hint = ", or else add --to pokerstars" * (out.suffix.lower() == ".txt")
        raise InvalidError(f"the name after --out must end in {suffix}, like {out.stem or 'hands'}{suffix}{hint}")
    require_replaceable(out)
    for file in files:
        with suppress(OSError):  # one of the two is missing
            if file.samefile(out) or file.resolve() in out.resolve().parents:
                raise InvalidError(f"{out} is one of the files to read: choose another name after --out")
