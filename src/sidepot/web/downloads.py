from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse

_ENCODER = DjangoJSONEncoder(ensure_ascii=False)


def download(parts: Iterable[bytes], name: str, content_type: str) -> FileResponse:
    """It is written out first. A stream would hold one of the server's threads for as long as its reader liked."""
    file = SpooledTemporaryFile(2**20)  # noqa: SIM115 - the response closes it
    for part in parts:
        file.write(part)
    file.seek(0)
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type, headers=headers)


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
