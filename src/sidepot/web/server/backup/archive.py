"""The backup file: lines of JSON, gzipped, whose checksum shows any damage.

The first line is a `Header`. Each table is a `Heading`, and then its rows as arrays. The last line is `null`.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from sidepot import __version__
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.web.core import folder
from sidepot.web.core.faults import own_words

FORMAT = 1
_LONGEST_LINE = 2**28

Migration: TypeAlias = tuple[str, str]  # its app and its name
Row: TypeAlias = Sequence[Any]


class Header(msgspec.Struct, frozen=True):
    sidepot_backup: int  # the format
    release: str
    made: datetime
    key: str
    migrations: list[Migration]

    @classmethod
    def now(cls, key: str, migrations: Iterable[Migration]) -> "Header":
        return cls(FORMAT, __version__, datetime.now(UTC), key, sorted(migrations))


class Heading(msgspec.Struct, frozen=True):
    table: str
    columns: list[str]
    last_id: int  # that the table has ever given out, so that a deleted row's is not used again


def write(path: Path, header: Header, tables: Iterable[tuple[Heading, Iterable[Row]]]) -> dict[str, int]:
    """Gives the number of rows in each table."""
    counts = {}
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    try:
        with folder.private_file(path) as file, gzip.GzipFile("", "wb", 3, file) as packed:
            packed.write(msgspec.json.encode(header) + b"\n")
            for heading, rows in tables:
                packed.write(msgspec.json.encode(heading) + b"\n")
                counts[heading.table] = 0
                for row in rows:
                    packed.write(f"{encode(row)}\n".encode())
                    counts[heading.table] += 1
            packed.write(b"null\n")
    except OSError as error:
        raise SidepotError(f"can't write {path} ({own_words(error)})") from error
    return counts


def _as_text(value: object) -> str:
    """In the forms that Django's fields read. Its own encoder would cut times to milliseconds."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def read_header(path: Path) -> Header:
    with _opened(path) as packed:
        try:
            first = json.loads(packed.readline(2**20))
        except (gzip.BadGzipFile, ValueError, RecursionError):
            first = None
        if not isinstance(first, dict) or not isinstance(first.get("sidepot_backup"), int):
            raise InvalidError(f"{path} is not a sidepot backup")
        if first["sidepot_backup"] > FORMAT:
            raise too_new(path, first.get("release"))
        return msgspec.convert(first, Header)


def too_new(path: Path, release: object) -> SidepotError:
    return InvalidError(f"{path} is from a newer sidepot, {quoted(release)}: upgrade this one first")


def damaged(path: Path, how: str) -> SidepotError:
    return InvalidError(f"{path} is damaged: {how}")


def read_headings(path: Path) -> list[Heading]:
    """It reads to the end, where the checksum is, so this also proves the file whole."""
    with _opened(path) as packed:
        packed.readline()
        lines = iter(partial(packed.readline, _LONGEST_LINE), b"")
        return [msgspec.json.decode(line, type=Heading) for line in lines if line.startswith(b"{")]


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Each with the name of its table."""
    table = ""
    with _opened(path) as packed:
        packed.readline()
        while (line := json.loads(packed.readline(_LONGEST_LINE))) is not None:
            if isinstance(line, dict):
                table = line["table"]
            elif table and isinstance(line, list):
                yield table, line
            else:
                raise damaged(path, "it has a line that belongs to no table")


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.GzipFile(path) as packed:
            yield packed
    except SidepotError:
        raise
    except EOFError:
        raise damaged(path, "it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError, msgspec.DecodeError, KeyError):
        raise damaged(path, "it is not as it was written") from None
    except OSError as error:
        raise SidepotError(f"can't read {path} ({own_words(error)})") from error
