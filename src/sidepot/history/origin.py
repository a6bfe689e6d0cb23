"""Where a recorded hand comes from, and the PHH fields that say so."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from sidepot.history.zones import find_zone
from sidepot.rules.setup import MAX_CHIPS

_BOUNTIES = ("_bounties", "_bounties_won")
USER_FIELDS = {"_hero", "_cents_of", "_kept_as", "_small_blind", "_anonymous", "_drops", "_cashed_out"}
USER_FIELDS |= {"_buy_in", "_buy_in_cents_of", "_bomb_pot", *_BOUNTIES}

_MOST_CHAIRS = 23  # all that a deck can serve
_MARK = re.compile(r"[0-9a-f]{32}")
_ZONE = re.compile(r"[A-Z][A-Za-z0-9_+/-]{0,50}")  # zoneinfo may look a name up by importing it
_TOURNAMENT = re.compile(r"Tournament #(\S+)", re.IGNORECASE)


class Tournament(Struct, frozen=True):
    """The tournament that a hand is from. Amounts are in cents of its `currency`."""

    number: str
    buy_in: int = 0  # all that one entry costs, or 0 where that is unknown
    currency: str = ""
    bounties: tuple[int, ...] = ()  # on each seat's head
    bounties_won: tuple[int, ...] = ()  # by each seat, in this hand

    @property
    def title(self) -> str:
        return f"Tournament #{self.number}"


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
    zone: str = ""  # the abbreviation, where a PHH file gives its time zone by that alone
    table_size: int = 0  # in chairs
    small_blind: int = 0  # the table's, where the hand's posts don't show it
    anonymous: bool = False  # the other players' names stand for nobody beyond this hand or table
    drops: int = 0  # the part of the setup's rake that went to jackpots and the like
    cashed_out: tuple[int, ...] = ()  # seats
    tournament: Tournament | None = None
    bomb_pot: bool = False  # the checks before the flop are the rules' own: nobody had a choice

    @property
    def clock(self) -> datetime | None:
        """The time in `zone`, or else in UTC."""
        return self.played_at and self.played_at.astimezone(find_zone(self.zone) or UTC).replace(microsecond=0)


def read_origin(fields: Mapping[str, Any], seats: int) -> Origin:
    hero = fields.get("_hero")
    site, number, table, event, currency, kept_as = (
        str(value) if type(value := fields.get(name)) in (str, int) else ""
        for name in ("venue", "hand", "table", "event", "_cents_of", "_kept_as")
    )
    hero = hero - 1 if type(hero) is int and 1 <= hero <= seats else None
    played_at, zone = _played_at(fields) if "year" in fields else (None, "")
    kept_as = kept_as if _MARK.fullmatch(kept_as) else ""
    return Origin(
        *(hero, site, number, played_at, table, event, currency, kept_as, zone),
        table_size=size if seats <= (size := _count(fields.get("seat_count"))) <= _MOST_CHAIRS else 0,
        small_blind=_count(fields.get("_small_blind")),
        anonymous=fields.get("_anonymous") is True,
        drops=min(_count(fields.get("_drops")), _count(fields.get("_rake"))),
        cashed_out=tuple([seat - 1 for seat in _counts(fields.get("_cashed_out")) if 1 <= seat <= seats]),
        tournament=_tournament(fields, event, seats),
        bomb_pot=fields.get("_bomb_pot") is True,
    )


def _tournament(fields: Mapping[str, Any], event: str, seats: int) -> Tournament | None:
    if not (title := _TOURNAMENT.fullmatch(event)):
        return None
    currency = code if isinstance(code := fields.get("_buy_in_cents_of"), str) else ""
    heads, won = (own if len(own := _counts(fields.get(name))) == seats else () for name in _BOUNTIES)
    return Tournament(title[1], _count(fields.get("_buy_in")), currency, heads, won)


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value <= MAX_CHIPS else 0


def _counts(value: object) -> tuple[int, ...]:
    return tuple(map(_count, value)) if isinstance(value, list) else ()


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
    stated: dict[str, Any] = {
        "seat_count": origin.table_size,
        "_small_blind": origin.small_blind,
        "_anonymous": origin.anonymous,
        "_bomb_pot": origin.bomb_pot,
        "_drops": origin.drops,
        "_cashed_out": [seat + 1 for seat in origin.cashed_out],
    }
    if tournament := origin.tournament:
        stated |= {"event": origin.event or tournament.title}
        stated |= {"_buy_in": tournament.buy_in, "_buy_in_cents_of": tournament.currency}
        stated |= zip(_BOUNTIES, (list(tournament.bounties), list(tournament.bounties_won)), strict=True)
    fields |= {name: value for name, value in stated.items() if value}
    if when := origin.clock:
        fields |= {"year": when.year, "month": when.month, "day": when.day, "time": when.time()}
        fields |= {"time_zone_abbreviation": origin.zone} if origin.zone else {"time_zone": "UTC"}
    return {name: value for name, value in fields.items() if value != ""}


def _played_at(fields: Mapping[str, Any]) -> tuple[datetime | None, str]:
    """In UTC, and the zone's abbreviation where there is no IANA name to go by."""
    name = fields.get("time_zone")
    named, short = _named_zone(name), fields.get("time_zone_abbreviation", name)
    abbreviation = short[:20] if named is None and isinstance(short, str) else ""
    try:
        day = date(fields["year"], fields.get("month", 1), fields.get("day", 1))
        local = datetime.combine(day, fields.get("time", time()), named or find_zone(abbreviation) or UTC)
        return local.astimezone(UTC), abbreviation
    except (TypeError, ValueError, OverflowError):
        return None, ""


def _named_zone(name: object) -> tzinfo | None:
    try:
        return ZoneInfo(name) if isinstance(name, str) and _ZONE.fullmatch(name) else None
    except (KeyError, ValueError, OSError):
        return None
