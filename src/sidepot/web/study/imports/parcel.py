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
    """A piece at a time, so that the files are in memory no more often than they must be."""
    inflater, encoded = zlib.decompressobj(), bytearray()
    for piece_id in upload.pieces.order_by("id").values_list("id", flat=True):
        for data in upload.pieces.filter(id=piece_id).values_list("data", flat=True):
            encoded += inflater.decompress(data)
    return msgspec.msgpack.decode(encoded, type=list[File])
