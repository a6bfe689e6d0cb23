"""What a poker site's reader provides."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sidepot.history.transcript.model import Transcript


class Site(NamedTuple):
    """A reader only turns text into a transcript. `history.transcript` plays that through the rules."""

    header: re.Pattern[str]  # matches the start of a hand, with its number as the group `number`
    transcribe: Callable[[str], Transcript]  # one hand's text; raises InvalidError
    # From a file's blocks of text to each hand's, where a hand needs more than runs from its header to the next.
    split_hands: Callable[[Iterable[str]], Iterator[str]] | None = None
    marks: tuple[str, ...] = ("",)  # every header has one, in lower case. Text with none is spared the slower search

    def count_hands(self, text: str) -> int:
        """By their numbers, which some formats give twice."""
        return len({header["number"] for header in self.header.finditer(text)} - {None})

    def hand_number(self, text: str) -> str:
        return next(filter(None, (header["number"] for header in self.header.finditer(text))), "")
