"""Hand histories in files, folders and zip files, read a block at a time."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from sidepot.errors import InvalidError, SidepotError
from sidepot.history.played import Played
from sidepot.history.reading import History, Refused
from sidepot.history.text import BLOCK_BYTES, decode_blocks, read_bytes, require_file_size

MOST_UNPACKED = 400 * 2**20  # bytes, from one zip
MOST_MEMBERS = 50_000

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_MEMBER_MARK = b"PK\x01\x02"
_CLUTTER = ("__macosx", "desktop.ini", "thumbs.db")
# What zipfile raises for a damaged or unusual file.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_ENCRYPTED = 1  # a flag

Opener = Callable[[], IO[bytes]]


class HistoryFile(NamedTuple):
    """One text file, wherever it is. One in a zip can be read only until the next is asked for."""

    name: str
    blocks: Callable[[], Iterator[str]]

    def history(self, max_raises: int | None = None) -> History:
        return History(self.blocks, max_raises)

    def size(self) -> int:
        """In hands. A file that can't be read counts as one."""
        try:
            return self.history().size or 1
        except SidepotError:
            return 1


class Found(NamedTuple):
    """A hand, or a refusal. A bare error is about the whole file, or the rest of it."""

    file: str
    place: int  # in that file, from 1
    read: Played | Refused | SidepotError


def read_path(path: Path, max_raises: int | None = None) -> Iterator[Found]:
    """Every hand of a file, a zip, or a folder and those in it."""
    for file in files_at(path):
        yield from read_file(file, max_raises)


def read_file(file: HistoryFile, max_raises: int | None = None, skipped: int = 0) -> Iterator[Found]:
    place = skipped
    try:
        for place, read in enumerate(file.history(max_raises).after(skipped), skipped + 1):
            yield Found(file.name, place, read)
    except SidepotError as error:
        yield Found(file.name, place + 1, error)


def files_at(path: Path) -> Iterator[HistoryFile]:
    if os.path.isdir(path):  # noqa: PTH112 (`is_dir` raises on a long name)
        paths = paths_in(path)
        if not paths:
            yield _unreadable(str(path), InvalidError("the folder has no files"))
        for inner in paths:
            yield from files_at(inner)
    elif os.path.isfile(path):  # noqa: PTH113
        yield from _files(str(path), lambda: path.open("rb"))
    else:  # such as a pipe, which can be read only once
        try:
            yield from files_in(str(path), read_bytes(path))
        except SidepotError as error:
            yield _unreadable(str(path), error)


def files_in(name: str, data: bytes) -> Iterator[HistoryFile]:
    return _files(name, partial(io.BytesIO, data))


def paths_in(folder: Path) -> list[Path]:
    """Its ordinary files at any depth, by name, but for hidden ones."""
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in found if is_wanted(path.relative_to(folder).as_posix()) and path.is_file())


def is_wanted(name: str) -> bool:
    """False for what a system leaves in a folder, and for hidden files."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return not any((part.startswith(".") and part != "..") or part.lower() in _CLUTTER for part in parts)


def unpacked_size(file: IO[bytes]) -> int:
    """In bytes: a zip's members, or any other file itself."""
    try:
        with _open_zip(file) as archive:
            return max(sum(member.file_size for member in archive.infolist()), file.seek(0, os.SEEK_END))
    except (*_ZIP_FAULTS, OSError):
        return file.seek(0, os.SEEK_END)
    finally:
        file.seek(0)


def _files(name: str, open_file: Opener) -> Iterator[HistoryFile]:
    try:
        with open_file() as file:
            if file.read(4) in _ZIP_STARTS:
                yield from _members(name, file)
                return
            require_file_size(file.seek(0, os.SEEK_END))
        yield HistoryFile(name, partial(_blocks, open_file))
    except (*_ZIP_FAULTS, OSError) as error:
        yield _unreadable(name, _in_words(error))


def _members(name: str, file: IO[bytes]) -> Iterator[HistoryFile]:
    """Nothing is written to disk. zipfile unpacks no more of a member than the size that is checked here."""
    with _open_zip(file) as archive:
        members = archive.infolist()
        _require_small(len(members), sum(member.file_size for member in members))
        wanted = [member for member in members if member.filename[-1:] not in "/\\" and is_wanted(member.filename)]
        if not wanted:
            raise InvalidError("the zip has no files")
        for member in sorted(wanted, key=lambda member: member.filename):
            yield HistoryFile(f"{name}/{member.filename}", partial(_blocks, partial(_open_member, archive, member)))


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    """zipfile lists every member before it can be asked how many there are, so their marks are counted first."""
    file.seek(0)
    members = 0
    while block := file.read(BLOCK_BYTES):
        _require_small(members := members + block.count(_MEMBER_MARK), file.tell())
    return zipfile.ZipFile(file)


def _require_small(members: int, size: int) -> None:
    if members > MOST_MEMBERS or size > MOST_UNPACKED:
        raise InvalidError(f"a zip can unpack to {MOST_UNPACKED // 2**20} MB and {MOST_MEMBERS:,} files at most")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise InvalidError("the file has a password: unpack it first")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without bound
        raise InvalidError("the file is packed in an unusual way: unpack it first")
    if member.filename.lower().endswith(".zip"):
        raise InvalidError("this is a zip in a zip: unpack the outer one first")
    require_file_size(member.file_size)
    return archive.open(member)


def _blocks(open_file: Opener) -> Iterator[str]:
    try:
        with open_file() as file:
            yield from decode_blocks(file)
    except (*_ZIP_FAULTS, OSError) as error:
        raise _in_words(error) from None


def _in_words(error: Exception) -> SidepotError:
    if isinstance(error, SidepotError):
        return error
    if isinstance(error, OSError):
        return InvalidError(f"can't read the file: {error.strerror}")
    return InvalidError("the zip is damaged or cut off")


def _unreadable(name: str, error: SidepotError) -> HistoryFile:
    def refuse() -> Iterator[str]:
        raise error

    return HistoryFile(name, refuse)
