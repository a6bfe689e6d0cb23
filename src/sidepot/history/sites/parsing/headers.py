"""Games, stakes and times, as the first lines of a hand give them."""

import re
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

from sidepot.errors import InvalidError, quoted
from sidepot.history.sites.parsing.amounts import read_amount
from sidepot.history.transcript.model import HandHeader
from sidepot.history.zones import find_zone
from sidepot.rules import GAMES, Game

_LIMITS = {"no limit": "NL", "nl": "NL", "pot limit": "PL", "pl": "PL"}
_LIMIT = re.compile(r"\b(?:no limit|pot limit|(?:fix |fixed )?limit|nl|pl|fl|l)\b")
_FILLERS = ("texas", "hi", "high")
_GAMES = {
    ("holdem", "NL"): GAMES["nlhe"],
    ("holdem", "FL"): GAMES["lhe"],
    ("holdem", "PL"): GAMES["plhe"],
    ("omaha", "PL"): GAMES["plo"],
    ("5 card draw", "NL"): GAMES["draw"],
}
_PLAIN = str.maketrans("-()", "   ", "'’")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)"
_ZONE = r"(?: +\(?(?P<zone>[A-Za-z]{2,4}))?"
_TIMES = (
    re.compile(rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)(?: - |[ T]){_CLOCK}{_ZONE}", re.ASCII),
    re.compile(rf"(?P<day>\d\d?)[ /.-](?P<month>\w{{1,3}})[ /.-](?P<year>\d{{4}}) {_CLOCK}{_ZONE}", re.ASCII),
    re.compile(rf"(?P<month>[A-Za-z]{{3,9}}) (?P<day>\d\d?),? {_CLOCK}{_ZONE} +(?P<year>\d{{4}})", re.ASCII),
)


@lru_cache(maxsize=256)
def read_game(name: str) -> Game:
    """From such as `Hold'em No Limit`, `NL Texas Hold'em` or `Pot Limit Omaha Hi`."""
    plain = " ".join(name.lower().translate(_PLAIN).split())
    limit = _LIMIT.search(plain)
    family = " ".join(word for word in _LIMIT.sub("", plain, count=1).split() if word not in _FILLERS)
    if not limit or (game := _GAMES.get((family, _LIMITS.get(limit[0], "FL")))) is None:
        raise InvalidError(f"sidepot does not play {quoted(name, 60)}")
    return game


def with_stakes(header: HandHeader, small: str, big: str) -> HandHeader:
    """For sites where a limit game's stakes are its two bets, and not its blinds."""
    low, high = (read_amount(word, bool(header.currency)) for word in (small, big))
    if header.game.structure.fixed_sizes:
        return header._replace(big_blind=low, big_bet=high)
    return header._replace(small_blind=low, big_blind=high)


def read_time(words: str, usual_zone: tzinfo = UTC) -> datetime | None:
    """The last time in the words, in UTC. Where the year is not first, the day comes before a month in digits."""
    for pattern in _TIMES:
        if found := [*pattern.finditer(words)]:
            return _time(found[-1], usual_zone)
    return None


def _time(found: re.Match[str], usual_zone: tzinfo) -> datetime | None:
    try:
        month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"][:3].lower()) + 1
        year, day, hour, minute, second = map(int, found.group("year", "day", "hour", "minute", "second"))
        zone = find_zone(found["zone"] or "") or usual_zone
        return datetime(year, month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def read_iso_time(text: str) -> datetime | None:
    try:
        when = datetime.fromisoformat(text)
        return when.replace(microsecond=0, tzinfo=when.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def require_header(found: re.Match[str] | None) -> re.Match[str]:
    if found is None:
        raise InvalidError("the hand's heading has no game or stakes: it is cut off, or not in English")
    return found
