"""PokerStars hand histories, from text into transcripts."""

import re
from itertools import pairwise

from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.pokerstars.body import read_body
from sidepot.history.sites.pokerstars.header import START, read_header
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import Transcript

_HAND_LINE = re.compile(r"^\*\*\* [A-Z ]+ \*\*\*|^Seat \d+: |: posts (?:small|big|the) |: shows \[| from pot$", re.M)
_SUMMARY = re.compile(r"^[ \t]*\*\*\* SUMMARY \*\*\*", re.MULTILINE | re.IGNORECASE)
# The first line of another site's hand, or of one in PHH.
_FOREIGN = re.compile(
    r"^(?!Seat \d|PokerStars)(?:[\w*#. -]{0,40}?\b(?:Hand|Game)(?: ?#| No\b| ID\b| History\b| started\b)"
    r"|Winamax Poker|variant *=).*",
    re.MULTILINE,
)
_OPENING = re.compile(r"^(?:Table '|Seat \d+: .* in chips)", re.MULTILINE)
_CHAT = re.compile(r' said, ".*" *$')


def split_hands(text: str) -> list[str]:
    """At the headers, which may start in the middle of a line where the hand before was cut off."""
    starts = [header.start() for header in START.finditer(text) if not _is_chat(text, header.start())]
    if _HAND_LINE.search(text, 0, starts[0] if starts else len(text)):
        starts.insert(0, 0)
    return [hand for start, end in pairwise([*starts, len(text)]) for hand in _with_strays(text[start:end])]


def _with_strays(text: str) -> list[str]:
    """A hand, and any after its summary that lack a PokerStars header. They are refused by name, and not lost in it."""
    summary = _SUMMARY.search(text)
    after = summary.end() if summary else len(text)
    starts = [stray.start() for stray in _FOREIGN.finditer(text, after)]
    if not starts and (opening := _OPENING.search(text, after)):
        starts = [opening.start()]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)])]


def transcribe(text: str) -> Transcript:
    if not START.match(text):
        if foreign := _FOREIGN.match(text.lstrip()):
            raise InvalidError(f"{quoted(foreign[0])} starts no PokerStars hand: a file is all PokerStars, or all PHH")
        raise InvalidError('this is only part of a hand: the line that starts "PokerStars Hand #" is missing')
    first, *lines = filter(None, map(str.strip, text.split("\n")))
    return read_body(lines, read_header(first))


def _is_chat(text: str, place: int) -> bool:
    if not place or text[place - 1] == "\n":
        return False
    before = text[max(place - 300, 0) : place].rpartition("\n")[2]
    return ' said, "' in before and bool(_CHAT.search(before + text[place : place + 300].partition("\n")[0]))


POKERSTARS = Site(START, split_hands, transcribe)
