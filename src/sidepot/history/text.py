"""Text files, as people's programs really save them."""

import codecs
from pathlib import Path

from sidepot.errors import InvalidError

MAX_BYTES = 256 * 2**20
MAX_HAND_LENGTH = 200_000  # characters

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if (too_large := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"can't read the file: {error.strerror}") from None
    if too_large or len(data) > MAX_BYTES:
        raise InvalidError(f"the file is over the limit of {MAX_BYTES // 2**20} MB: split it")
    return data


def require_hand_length(text: str) -> None:
    if len(text) > MAX_HAND_LENGTH:
        raise InvalidError(f"a hand can be {MAX_HAND_LENGTH:,} characters long at most")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:  # UTF-16 without its mark
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise InvalidError("this is not a text file")
    # Joined files have marks in the middle too, and old Windows tools end a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
