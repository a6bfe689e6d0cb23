"""A .phhs file that grows a hand at a time."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sidepot.errors import InvalidError
from sidepot.history.phh.codec import write_hand
from sidepot.history.text import UTF_8, encoding_of, read_bytes
from sidepot.rules import Hand, View


class Journal:
    """Hands already in the file stay, and the numbering goes on from them."""

    def __init__(self, path: Path) -> None:
        earlier = _earlier(path)
        self.path = path
        self.number = max(map(int, re.findall(r"(?<![^\r\n\ufeff])\[(\d{1,12})\]", earlier)), default=0)
        if earlier.strip() and not self.number:
            raise InvalidError(f"{path} exists and holds no numbered hands: choose another name")
        self._append("")

    def add(self, hand: Hand | View) -> None:
        self.add_written([write_hand(hand)])

    def add_written(self, hands: Sequence[str]) -> None:
        """Each is the text of a .phh file."""
        numbers = range(self.number + 1, self.number + 1 + len(hands))
        self._append("".join(f"\n[{number}]\n{hand}" for number, hand in zip(numbers, hands, strict=True)))
        self.number += len(hands)

    def _append(self, text: str) -> None:
        try:
            with self.path.open("a", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except OSError as error:
            raise InvalidError(f"can't write to {self.path}: {error.strerror}") from None


def _earlier(path: Path) -> str:
    """Only whole UTF-8 can be added to: a file in two encodings is lost in both."""
    try:
        data = read_bytes(path) if os.path.isfile(path) else b""  # noqa: PTH113 (`is_file` raises on a long name)
        if encoding_of(data) not in UTF_8:
            raise InvalidError("it is not plain UTF-8 text: save it as that, or choose another name")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidError(f"can't add to {path}: it is cut off in mid-character, so choose another name") from None
    except InvalidError as error:
        raise InvalidError(f"can't add to {path}: {error}") from None
