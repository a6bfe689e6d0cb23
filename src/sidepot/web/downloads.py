from collections.abc import Iterable
from tempfile import SpooledTemporaryFile

from django.http import FileResponse


def download(parts: Iterable[bytes], name: str, content_type: str) -> FileResponse:
    """It is written out first. A stream would hold one of the server's threads for as long as its reader liked."""
    file = SpooledTemporaryFile(2**20)  # noqa: SIM115 - the response closes it
    for part in parts:
        file.write(part)
    file.seek(0)
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type, headers=headers)
