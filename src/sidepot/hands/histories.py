"""`read_hands` and `write_hands`."""

import os
from collections.abc import Callable, Iterable, Iterator
from io import IOBase
from pathlib import Path
from typing import TypeAlias

from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.files import replacing, set_aside
from sidepot.hands.arguments import whole
from sidepot.hands.recorded import Hands, RecordedHand, each_played, passing
from sidepot.history.files import HistoryFile, files_at, files_in, read_file
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.history.reading import Refused
from sidepot.history.sites.pokerstars.writing import write_pokerstars

FileName: TypeAlias = str | os.PathLike[str]


def read_hands(
    source: FileName | Iterable[FileName],
    *,
    on_error: Callable[[SidepotError], object] | None = None,
    max_raises: int | None = None,
) -> Iterator[RecordedHand]:
    """Each hand in turn, from a file of any format that `sidepot replay` reads, a zip, a folder, or a list of those.

    Text of several lines is taken as a history itself. A hand that can't be read raises its error or, with `on_error`,
    is passed over after that is called. `max_raises` caps a limit game whose file states no cap.
    """
    sources = list(source) if isinstance(source, Iterable) and not isinstance(source, str | IOBase) else [source]
    for each in sources:
        if not isinstance(each, str | os.PathLike) or each == "":
            raise InvalidError(f"expected the name of a file or folder, or a history's text, not {quoted(source)}")
    if not (on_error is None or callable(on_error)):
        raise InvalidError(f"on_error is a function that takes the error, such as print, not {quoted(on_error)}")
    cap = None if max_raises is None else whole("max_raises", max_raises, 0)
    return _read((file for each in sources for file in _files_of(each)), on_error, cap)


def _files_of(source: FileName) -> Iterator[HistoryFile]:
    if isinstance(source, str) and "\n" in source:
        return files_in("the text", source.encode(errors="replace"))
    return files_at(Path(os.path.expanduser(source)))  # noqa: PTH111 (`Path`'s raises on an unknown user)


def _read(
    files: Iterable[HistoryFile], on_error: Callable[[SidepotError], object] | None, max_raises: int | None
) -> Iterator[RecordedHand]:
    for file in files:
        for name, _, read in read_file(file, max_raises):
            if isinstance(read, Played):
                yield from passing(read)
                continue
            error = SidepotError(f"{name}: {read}")
            if on_error is None:
                if isinstance(read, Refused):
                    error.add_note("To pass over such hands, give read_hands an on_error, such as print.")
                raise error
            on_error(error)


def write_hands(path: FileName, hands: Hands) -> int:
    """Writes hands from `read_hands`, or `World`s, and returns how many. A file of that name is kept as NAME.1.bak.

    The name's ending sets the format: .phhs, .phh for one hand, or .txt for PokerStars' text.
    """
    if not isinstance(path, str | os.PathLike):
        raise InvalidError(f'the name of the file comes first, like "hands.phhs", not {quoted(path)}')
    file, count = Path(os.path.expanduser(path)), 0  # noqa: PTH111
    if (write := _WRITERS.get(file.suffix.lower())) is None:
        raise InvalidError(f"the name must end in .phhs, in .phh for one hand, or in .txt for PokerStars: {file}")
    with replacing(file) as draft:
        for count, played in enumerate(each_played(hands), 1):
            try:
                draft.write(write(played, count).encode())
            except InvalidError as error:
                raise InvalidError(f"hand {count}: {error}") from None
        if not count:
            spent = ": what read_hands gives can be gone through only once" if isinstance(hands, Iterator) else ""
            raise InvalidError(f"there is no hand to write{spent}")
        set_aside(file)
    return count


def _only_hand(played: Played, number: int) -> str:
    if number > 1:
        raise InvalidError("a .phh file holds one hand, and a .phhs file any number")
    return write_played(played)


_WRITERS: dict[str, Callable[[Played, int], str]] = {
    ".phhs": lambda played, number: f"[{number}]\n{write_played(played)}\n",
    ".phh": _only_hand,
    ".txt": lambda played, _: write_pokerstars(played),
}
