"""PokerStars hand histories. Each hand is played through the rules, and checked against the site's own sums."""

import re
from itertools import pairwise

from sidepot.errors import InvalidError
from sidepot.history.pokerstars.header import START, read_header
from sidepot.history.pokerstars.replay import replay
from sidepot.history.pokerstars.transcript import read_transcript
from sidepot.history.record import Played
from sidepot.history.text import require_hand_length

_HAND_LINE = re.compile(r"^\*\*\* [A-Z ]+ \*\*\*|^Seat \d+: |: posts (?:small|big|the) |: shows \[| from pot$", re.M)
_CHAT = re.compile(r' said, ".*" *$')


def split_hands(text: str) -> list[str]:
    """At the headers, which may start in the middle of a line where the hand before was cut off."""
    starts = [header.start() for header in START.finditer(text) if not _is_chat(text, header.start())]
    if _HAND_LINE.search(text, 0, starts[0] if starts else len(text)):
        starts.insert(0, 0)
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def hand_number(text: str) -> str:
    return header[1] if (header := START.match(text)) else ""


def read_hand(text: str) -> Played:
    require_hand_length(text)
    if not START.match(text):
        raise InvalidError('this is only part of a hand: the line that starts "PokerStars Hand #" is missing')
    first, *lines = filter(None, map(str.strip, text.split("\n")))
    header = read_header(first)
    return replay(header, read_transcript(lines, header))


def _is_chat(text: str, place: int) -> bool:
    if not place or text[place - 1] == "\n":
        return False
    before = text[max(place - 300, 0) : place].rpartition("\n")[2]
    return ' said, "' in before and bool(_CHAT.search(before + text[place : place + 300].partition("\n")[0]))
