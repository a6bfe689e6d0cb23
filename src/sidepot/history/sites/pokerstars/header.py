"""A hand's first line: its number, game, stakes and time."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from sidepot.errors import InvalidError, quoted
from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.sites.pokerstars.amounts import read_amount
from sidepot.history.transcript.model import HandHeader
from sidepot.history.zones import find_zone
from sidepot.rules import GAMES, Game

SITE = "PokerStars"
START = re.compile(r"PokerStars (?:[a-z]{1,12} ){0,2}(?:Hand|Game) #([0-9]{1,30}):", re.IGNORECASE)

_GAMES = {
    "hold'em no limit": GAMES["nlhe"],
    "hold'em limit": GAMES["lhe"],
    "hold'em pot limit": GAMES["plhe"],
    "omaha pot limit": GAMES["plo"],
    "5 card draw no limit": GAMES["draw"],
}
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
_MAX_LENGTH = 400

_RUPEES = re.compile(r"\bRs\.? ?(?=\d)", re.IGNORECASE)
_LIMIT_FIRST = re.compile(r"^((?:no |pot )?limit) (.*)")
_FRACTION = re.compile(r"\.0?[1-9]")
_CLUB = re.compile(r"^\s*\{.*\}")
_TOURNAMENT = re.compile(
    r"(?:Zoom )?(Tournament #\d+), +"
    r"(?:(?:Freeroll|\S*\d ?(?:FPP|SC)|\S*\d\+\S+|[$€£₹]\S+)(?: (?-i:[A-Z]{3})(?= ))? +)?",
    re.IGNORECASE,
)
_STAKES = re.compile(r"([^\s(/]*\d)/([^\s)/]*\d)(?: - (\S+) Cap -)?(?: +([a-z]{3}))? *\)", re.IGNORECASE)
_LEVEL = re.compile(r" - (?:Match Round|Level) .*", re.IGNORECASE)
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)(?: \(?([a-z]{2,4}))?", re.IGNORECASE)


def read_header(line: str) -> HandHeader:
    start = START.match(line)
    rest = _CLUB.sub("", line[start.end() : _MAX_LENGTH]).strip() if start else ""
    rest = _RUPEES.sub("₹", rest)
    if not start or not (stakes := _STAKES.search(rest)):
        raise InvalidError("the first line has no stakes: it is cut off, or not in English")
    tournament = _TOURNAMENT.match(rest)
    game = _game(rest[tournament.end() if tournament else 0 : stakes.start()])
    currency = "" if tournament else (stakes[4] or _CURRENCIES.get(stakes[1][0], "")).upper()
    if not tournament and not currency and _FRACTION.search(stakes[0]):  # a converter's money, with no symbol
        currency = SOME_CURRENCY
    small, big, cap = (read_amount(word or "0", bool(currency)) for word in stakes.group(1, 2, 3))
    big_blind = small if game.structure.fixed_sizes else big  # a limit game's stakes are its two bets
    played_at = _played_at(rest[stakes.end() :])
    event = tournament[1] if tournament else ""
    return HandHeader(SITE, start[1], game, big_blind, big, cap, currency, event, played_at)


def _game(words: str) -> Game:
    """From all that stands before the stakes. A mix has the game in brackets."""
    name = _LEVEL.sub("", words).strip(" (,)").rpartition("(")[2]
    plain = " ".join(name.lower().replace("’", "'").replace("-", " ").split())
    # Converters from other sites write "No Limit Texas Hold'em" or "Pot Limit Omaha Hi".
    plain = _LIMIT_FIRST.sub(r"\2 \1", plain).removeprefix("texas ").replace("holdem", "hold'em").replace(" hi ", " ")
    if (game := _GAMES.get(plain)) is None:
        raise InvalidError(f"sidepot does not play {quoted(name, 60)}")
    return game


def _played_at(words: str) -> datetime | None:
    """Where two times are given, the second is the site's own: Eastern Time."""
    try:
        *numbers, zone = _TIME.findall(words)[-1]
        year, month, day, hour, minute, second = map(int, numbers)
        local = find_zone(zone) or ZoneInfo("America/New_York")
        return datetime(year, month, day, hour, minute, second, tzinfo=local).astimezone(UTC)
    except (LookupError, ValueError, OverflowError):
        return None
