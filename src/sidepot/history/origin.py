"""Where a recorded hand comes from, and the PHH fields that say so."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

_MARK = re.compile(r"[0-9a-f]{32}")
_ZONE = re.compile(r"[A-Z][A-Za-z0-9_+/-]{0,50}")  # zoneinfo may look a name up by importing it


class Origin(Struct, frozen=True):
    """Nothing here changes how a hand plays, so a field that can't be read is left out."""

    hero: int | None = None  # the seat of the player whose history this is
    site: str = ""
    number: str = ""  # the site's own, which may be too long for a database's integers
    played_at: datetime | None = None
    table: str = ""
    event: str = ""  # such as a tournament
    currency: str = ""  # where there is one, a chip is a hundredth of it
    kept_as: str = ""  # the fingerprint that a notepad gave it, by which the notepad knows its own export


def read_origin(fields: Mapping[str, Any], seats: int) -> Origin:
    hero = fields.get("_hero")
    site, number, table, event, currency, kept_as = (
        str(value) if type(value := fields.get(name)) in (str, int) else ""
        for name in ("venue", "hand", "table", "event", "_cents_of", "_kept_as")
    )
    hero = hero - 1 if type(hero) is int and 1 <= hero <= seats else None
    played_at = _played_at(fields) if "year" in fields else None
    return Origin(hero, site, number, played_at, table, event, currency, kept_as if _MARK.fullmatch(kept_as) else "")


def write_origin(origin: Origin) -> dict[str, Any]:
    fits_toml = origin.number.isdecimal() and len(origin.number) < 19 and str(int(origin.number)) == origin.number
    fields: dict[str, Any] = {
        "venue": origin.site,
        "event": origin.event,
        "table": origin.table,
        "hand": int(origin.number) if fits_toml else origin.number,
        "_hero": "" if origin.hero is None else origin.hero + 1,
        "_cents_of": origin.currency,
        "_kept_as": origin.kept_as,
    }
    if origin.played_at:
        when = origin.played_at.astimezone(UTC).replace(microsecond=0)
        fields |= {"year": when.year, "month": when.month, "day": when.day, "time": when.time(), "time_zone": "UTC"}
    return {name: value for name, value in fields.items() if value != ""}


def _played_at(fields: Mapping[str, Any]) -> datetime | None:
    try:
        day = date(fields["year"], fields.get("month", 1), fields.get("day", 1))
        return datetime.combine(day, fields.get("time", time()), _zone(fields.get("time_zone"))).astimezone(UTC)
    except (TypeError, ValueError, OverflowError):
        return None


def _zone(name: object) -> tzinfo:
    try:
        return ZoneInfo(name) if isinstance(name, str) and name != "UTC" and _ZONE.fullmatch(name) else UTC
    except (KeyError, ValueError, OSError):
        return UTC
