"""Text files, as people's programs really save them."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from sidepot.errors import InvalidError

MAX_BYTES = 256 * 2**20
MAX_HAND_LENGTH = 200_000  # characters
BLOCK_BYTES = 2**18

UTF_8 = ("ascii", "utf-8", "utf-8-sig")
_ENCODINGS = (*UTF_8, "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
# A history grows a hand at a time, so a damaged hand must not spoil the others: a piece ends at a blank line. To spare
# calls, it takes in any plain ASCII before that, and is not tiny. A wide encoding has no such line, and is one piece.
_PIECE = re.compile(rb"(?:[\x00-\x7f]{100,}+|.{1,100}).*?(?:\n(?:\r?\n)+|\Z)", re.DOTALL)
_UTF_8_LETTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if (too_large := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"can't read the file: {error.strerror}") from None
    require_file_size(MAX_BYTES + 1 if too_large else len(data))
    return data


def require_file_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidError(f"the file is over the limit of {MAX_BYTES // 2**20} MB: split it")


def require_hand_length(text: str) -> None:
    if len(text) > MAX_HAND_LENGTH:
        raise InvalidError(f"a hand can be {MAX_HAND_LENGTH:,} characters long at most")


def encoding_of(data: bytes) -> str:
    """Judged by every byte, since the first name with an accent may come late in a long history."""
    import chardet  # slow to load, and most commands read no file

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise InvalidError("this is not a text file")
    return found["encoding"]


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends. Half a character at the end is left off."""
    # A power cut can leave zeros at the end. The last character's own, in a wide encoding, stay.
    written = len(data.rstrip(b"\0"))
    data = data[: written + -written % 4]
    whole = encoding_of(data)
    is_mixed = whole not in UTF_8 and _UTF_8_LETTER.search(data)
    pieces = [(encoding_of(piece), piece) for piece in _PIECE.findall(data)] if is_mixed else [(whole, data)]
    return _tidied("".join(codecs.getincrementaldecoder(name)("replace").decode(piece) for name, piece in pieces))


def decode_blocks(file: IO[bytes]) -> Iterator[str]:
    """As `decode`, a block at a time."""
    data, more = file.read(BLOCK_BYTES), file.read(BLOCK_BYTES)
    if more and b"\0" in data and (encoding := encoding_of(data)).startswith(("utf-16", "utf-32")):
        wide = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), translate=True)
        data += more
        while data:
            yield _tidied(wide.decode(data))
            data = file.read(BLOCK_BYTES)
        return
    while more:
        end = data.rfind(b"\n") + 1 or data.rfind(b" ") + 1 or len(data)  # never in the middle of a character
        yield decode(data[:end])
        data, more = data[end:] + more, file.read(BLOCK_BYTES)
    yield decode(data)


def _tidied(text: str) -> str:
    text = text.rstrip("\0")
    if "\0" in text:
        raise InvalidError("this is not a text file")
    # Joined files have byte order marks in the middle too, and old Windows tools end each with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\x1a", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
