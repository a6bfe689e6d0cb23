"""Time zones, by the abbreviations that poker sites write."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

# These follow summer time. PokerStars writes CET all year round.
_PLACES = {
    "HT": "Pacific/Honolulu",
    "AKT": "America/Anchorage",
    "PT": "America/Los_Angeles",
    "MT": "America/Denver",
    "CT": "America/Chicago",
    "ET": "America/New_York",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "ART": "America/Argentina/Buenos_Aires",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/London",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT",
    -4: "AST EDT",
    -3.5: "NST",
    -3: "ADT",
    -2.5: "NDT",
    -2: "BRST",
    0: "UTC GMT Z",
    1: "BST WEST",
    2: "CEST SAST",
    3: "EEST",
    4: "MSD",
    7: "ICT WIB",
    8: "AWST CCT HKT PHT SGT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_FIXED = {name: timezone(timedelta(hours=hours)) for hours, names in _HOURS.items() for name in names.split()}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?")


@lru_cache(maxsize=64)
def find_zone(abbreviation: str) -> tzinfo | None:
    """From `PDT`, `ET`, or an offset such as `UTC+2` or `-03`."""
    name = abbreviation.strip().upper()
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    return ZoneInfo(_PLACES[name]) if name in _PLACES else _FIXED.get(name)
