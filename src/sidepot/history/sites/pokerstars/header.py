"""A hand's first line: its number, game, stakes and time."""

import re
from zoneinfo import ZoneInfo

from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.sites.parsing.amounts import currency_of, read_amount, read_tournament
from sidepot.history.sites.parsing.headers import read_game, read_time, require_header, with_stakes
from sidepot.history.transcript.model import HandHeader

SITE = "PokerStars"
START = re.compile(r"[Pp](?i:okerStars (?:[a-z]{1,12} ){0,2}(?:Hand|Game)) #(?P<number>[0-9]{1,30}):")
EASTERN = "America/New_York"

_RUPEES = re.compile(r"\bRs\.? ?(?=\d)", re.IGNORECASE)
_FRACTION = re.compile(r"[.,]0?[1-9]\d?(?!\d)")
_CLUB = re.compile(r"^\s*\{.*\}")
_TOURNAMENT = re.compile(
    r"(?:Zoom )?Tournament #(?P<number>\d+), +"
    r"(?:(?P<buy_in>(?:Freeroll|\S*\d ?(?:FPP|SC)|\S*\d\+\S+|[$€£₹]\S+)(?: (?-i:[A-Z]{3})(?= ))?) +)?",
    re.IGNORECASE,
)
_STAKES = re.compile(r"(?<![^\s(/])([^\s(/]*\d)/([^\s)/]*\d)(?: - (\S+) Cap -)?(?: +([a-z]{3}))? *\)", re.IGNORECASE)
_LEVEL = re.compile(r" - (?:Match Round|Level) .*", re.IGNORECASE)


def read_header(line: str) -> HandHeader:
    start = require_header(START.match(line))
    rest = _RUPEES.sub("₹", _CLUB.sub("", line[start.end() :]).strip())
    stakes = require_header(_STAKES.search(rest))
    event = _TOURNAMENT.match(rest)
    # A mix has the game in brackets.
    name = _LEVEL.sub("", rest[event.end() if event else 0 : stakes.start()]).strip(" (,)").rpartition("(")[2]
    currency = "" if event else (stakes[4] or currency_of(stakes[1])).upper()
    if not event and not currency and _FRACTION.search(stakes[0]):  # a converter's money, with no symbol
        currency = SOME_CURRENCY
    header = HandHeader(
        SITE,
        start["number"],
        read_game(name),
        cap=read_amount(stakes[3] or "0", bool(currency)),
        currency=currency,
        tournament=read_tournament(event["number"], event["buy_in"] or "") if event else None,
        played_at=read_time(rest[stakes.end() :], ZoneInfo(EASTERN)),  # of two times, the second is the site's own
    )
    return with_stakes(header, stakes[1], stakes[2])
