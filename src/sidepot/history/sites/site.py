"""What a poker site's reader provides."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sidepot.history.transcript.model import Transcript


class Site(NamedTuple):
    """A reader only turns text into a transcript. `history.transcript` plays that through the rules."""

    header: re.Pattern[str]  # matches the start of a hand, with its number as group 1
    split_hands: Callable[[str], list[str]]  # a file's text into each hand's
    transcribe: Callable[[str], Transcript]  # one hand's text; raises InvalidError

    def hand_number(self, text: str) -> str:
        return header[1] if (header := self.header.match(text)) else ""
