"""The form of a blueprint's files: a zip of `header.json`, and of arrays as raw bytes with the low byte first."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray

from sidepot.errors import InvalidError, SidepotError
from sidepot.solver.blueprint.clusters import fingerprint
from sidepot.solver.blueprint.training import TrainingTerms

FORMAT = 1
_LARGEST_HEADER = 1 << 24
_BITE = 4096  # zipfile unpacks whatever LZMA it is asked to read, which can give 7,000 times as much
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, LookupError, EOFError, ValueError, RuntimeError)


class _Version(msgspec.Struct):
    format: int


class BlueprintHeader(_Version):
    buckets: int  # their fingerprint
    terms: TrainingTerms


Kind = TypeVar("Kind", bound=BlueprintHeader)


def packed(header: BlueprintHeader, arrays: Mapping[str, NDArray[Any]], small: bool) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("header.json"), msgspec.json.encode(header))
        for name, array in arrays.items():
            data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_LZMA if small else zipfile.ZIP_STORED)
    return buffer.getvalue()


@contextmanager
def opened(path: Path, kind: type[Kind], called: str) -> Iterator[tuple[Kind, zipfile.ZipFile]]:
    try:
        with zipfile.ZipFile(path) as archive:
            text = _unpack(archive, "header.json", _LARGEST_HEADER)
            if (found := msgspec.json.decode(text, type=_Version).format) != FORMAT:
                raise InvalidError(f"it is in format {found}, and this sidepot reads {FORMAT}: upgrade to open it")
            if (header := msgspec.json.decode(text, type=kind)).buckets != fingerprint():
                raise InvalidError("it was trained on other buckets than this sidepot has")
            yield header, archive
    except SidepotError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InvalidError(f"can't read {path}: {error.strerror or 'it is damaged'}") from None
    except (*_DAMAGE, msgspec.DecodeError):
        raise InvalidError(f"{path} is not a {called}, or is damaged") from None


def read_array(archive: zipfile.ZipFile, name: str, kind: DTypeLike, count: int) -> NDArray[Any]:
    stored = np.dtype(kind).newbyteorder("<")
    if len(data := _unpack(archive, name, count * stored.itemsize)) != count * stored.itemsize:
        raise ValueError(name)
    return np.frombuffer(data, stored).astype(kind, copy=False)


def _unpack(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    """A small file can't unpack into a huge one, even by lying about its size."""
    member = archive.getinfo(name)
    if member.file_size > most or member.compress_type == zipfile.ZIP_BZIP2:
        raise ValueError(name)
    with archive.open(member) as file:
        return b"".join(iter(lambda: file.read(_BITE), b""))
