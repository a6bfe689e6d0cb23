"""Files that a person downloads, made without holding them in memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.http import FileResponse

Row = TypeVar("Row", bound=Model)

_BATCH = 100
_IN_MEMORY = 2**20  # bytes
_ENCODER = DjangoJSONEncoder(ensure_ascii=False)


def download(parts: Iterable[bytes], name: str, content_type: str) -> FileResponse:
    """It is written out first. A stream would hold one of the server's threads for as long as its reader liked."""
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - the response closes it
    for part in parts:
        file.write(part)
    return _attachment(file, name, content_type)


def download_in_parts(items: Iterable[bytes], name: str, content_type: str, largest: int) -> FileResponse:
    """One file, or where that would be over `largest` bytes, a zip of several that are not. No item is cut."""
    whole, starts = SpooledTemporaryFile(_IN_MEMORY), [0]  # noqa: SIM115 - the response closes it
    for item in items:
        if whole.tell() + len(item) - starts[-1] > largest:
            starts.append(whole.tell())
        whole.write(item)
    if len(starts) == 1:
        return _attachment(whole, name, content_type)
    packed, path = SpooledTemporaryFile(_IN_MEMORY), PurePath(name)  # noqa: SIM115
    with whole, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (start, end) in enumerate(pairwise([*starts, whole.tell()]), 1):
            whole.seek(start)
            with archive.open(f"{path.stem}-{number}-of-{len(starts)}{path.suffix}", "w") as part:
                for at in range(start, end, _IN_MEMORY):
                    part.write(whole.read(min(end - at, _IN_MEMORY)))
    return _attachment(packed, f"{path.stem}.zip", "application/zip")


def _attachment(file: IO[bytes], name: str, content_type: str) -> FileResponse:
    file.seek(0)
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type, headers=headers)


def rows_of(found: QuerySet[Row], batch: int = _BATCH) -> Iterator[Row]:
    """Those that are there now, in order. It stands in for `iterator`, whose whole answer MySQL's driver holds."""
    return rows_by_id(found.model._default_manager.all(), list(found.values_list("pk", flat=True)), batch)


def rows_by_id(rows: QuerySet[Row], ids: Sequence[Any], batch: int = _BATCH) -> Iterator[Row]:
    """A batch at a time. One that has been deleted meanwhile is passed over."""
    for first in range(0, len(ids), batch):
        wanted = ids[first : first + batch]
        found = rows.in_bulk(wanted)
        yield from (found[key] for key in wanted if key in found)


def values_of(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def values_in(found: QuerySet[Row], *names: str) -> Iterator[dict[str, Any]]:
    return (values_of(row, *names) for row in rows_of(found))


def json_pieces(value: object, margin: str = "\n") -> Iterator[str]:
    """JSON in which an iterator is an array, written an item at a time. Dictionaries and iterators may hold more."""
    inner = f"{margin} "
    if isinstance(value, dict):
        yield "{"
        for nth, (key, item) in enumerate(value.items()):
            yield f"{',' if nth else ''}{inner}{_ENCODER.encode(str(key))}: "
            yield from json_pieces(item, inner)
        yield f"{margin}}}"
    elif isinstance(value, Iterator):
        yield "["
        for nth, item in enumerate(value):
            yield f"{',' if nth else ''}{inner}"
            yield from json_pieces(item, inner)
        yield f"{margin}]"
    else:
        yield _ENCODER.encode(value)
