"""An upload's files, kept in the database so that any server's worker can read them."""

import zlib
from collections.abc import Sequence

import msgspec

from sidepot.web.study.imports.models import Upload, UploadPiece

File = tuple[str, bytes]  # a name, and what is in it

_PIECE_BYTES = 2**20


def pack(files: Sequence[File]) -> list[bytes]:
    packed = zlib.compress(msgspec.msgpack.encode(files), 1)
    return [packed[start : start + _PIECE_BYTES] for start in range(0, len(packed), _PIECE_BYTES)]


def store(upload: Upload, pieces: Sequence[bytes]) -> None:
    for data in pieces:
        UploadPiece.objects.create(upload=upload, data=data)


def unpack(upload: Upload) -> list[File]:
    packed = b"".join(upload.pieces.order_by("id").values_list("data", flat=True))
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[File])
