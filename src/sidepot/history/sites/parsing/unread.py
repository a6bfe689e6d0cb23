"""Text that no reader takes, and the true reason why."""

import re
from itertools import pairwise

from sidepot.errors import quoted

# By words in the first line of a hand.
_OTHER_SITES = {
    "Full Tilt Poker": "Full Tilt Poker",
    "FullTiltPoker": "Full Tilt Poker",
    "<Game hhversion": "Microgaming",
    "History for hand R": "OnGame",
    "CoinPoker": "CoinPoker",
    "Unibet": "Unibet",
    "Betfair": "Betfair",
    "BetOnline": "BetOnline",
    "Everleaf": "Everleaf",
    "Stage #": "Absolute Poker",
    "Run It Once": "Run It Once",
    "SwCPoker": "SwC Poker",
    "Weplay": "WePlay",
}
_OTHER_HEADER = (
    r"(?!Seat[ +]\d|Total [Pp]ot|Board|#Game No|Game #\d+ starts)"
    r"(?:[\w*#. -]{0,40}?\b(?:Hand|Game)(?: ?#| No\b| ID\b| History\b| started\b)"
    r"|\S{1,20} Poker - |[* ]*History for hand|Stage #\d|<Game hhversion|variant *=)[^\n]{0,200}"
)
_FIRST_LINE = re.compile(rf"\s*({_OTHER_HEADER})")
_LATER_LINE = re.compile(rf"\n({_OTHER_HEADER})")
_TOURNAMENT_SUMMARY = re.compile(r"\s*(?:(?:PokerStars )?Tournament #\d|Winamax Poker - Tournament summary)")
_HAND_LINE = re.compile(r"^\*\*\* [A-Z ]+ \*\*\*|^Seat \d+: |: posts (?:small|big|the) |: shows \[| from pot$", re.M)
_SUMMARY = re.compile(r"\*\* (?i:summary) \*\*")
_OPENING = re.compile(r"\n(?:Table '|Seat \d+: [^\n]{0,200} in chips)")


def why_unread(text: str) -> str:
    """For text with no header of a site in `SITES`. Empty where it holds nothing like a hand."""
    if _TOURNAMENT_SUMMARY.match(text):
        return "this is the summary of a tournament, which has no hands"
    if header := _FIRST_LINE.match(text) or _LATER_LINE.search(text):
        line = header[1].strip()
        if line.startswith("variant"):
            return "this hand is in PHH, which needs a file of its own"
        if site := next((name for words, name in _OTHER_SITES.items() if words in line), None):
            return f"sidepot does not read hands from {site}"
        return f"{quoted(line, 60)} starts no hand of a site that sidepot reads"
    return "this is only part of a hand: its first line is missing or changed" if _HAND_LINE.search(text) else ""


def with_strays(text: str) -> list[str]:
    """A hand, and any after its summary that lack a known header. They are refused by name, and not lost in it."""
    if not (summary := _SUMMARY.search(text)):
        return [text]
    starts = [stray.start() for stray in _LATER_LINE.finditer(text, summary.end())]
    if not starts and (opening := _OPENING.search(text, summary.end())):
        starts = [opening.start()]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
