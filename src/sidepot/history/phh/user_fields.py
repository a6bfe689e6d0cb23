"""The PHH fields that are only passed on: the user's own, whose names start with `_`, and details such as `author`."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from sidepot.errors import InvalidError, quoted
from sidepot.history.origin import USER_FIELDS, Origin

DEEPEST = 32

# These are read into a hand's setup or origin, and written again from there.
_OURS = {"_cap", "_faces", "_max_raises", "_people", "_pot_rakes", "_rake", "_runs", *USER_FIELDS}
_PLACE = ("author", "url", "address", "city", "region", "postal_code", "country", "level", "seats")
_CLOCKS = ("time_limit", "time_banks")
_MONEY = ("currency", "currency_symbol")
_TIME = ("year", "month", "day", "time", "time_zone", "time_zone_abbreviation")


def read_user_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    own = {name: value for name, value in fields.items() if name.startswith("_") and name.lower() not in _OURS}
    for name, value in own.items():
        if _is_deeper(value, DEEPEST):
            raise InvalidError(f"the field {quoted(name)} is nested too deeply: {DEEPEST} levels at most")
    return own


def read_details(fields: Mapping[str, Any], origin: Origin) -> dict[str, Any]:
    """Not the currency of a hand that is counted in cents, which others would take for whole ones."""
    names = (*_PLACE, *_CLOCKS, *(() if origin.currency else _MONEY), *(() if origin.played_at else _TIME))
    names += () if origin.table_size else ("seat_count",)
    return {name: fields[name] for name in names if name in fields and not _is_deeper(fields[name], 1)}


def write_user_fields(fields: Mapping[str, Any]) -> str:
    """One line each, since a table with a header of its own would end the hand in a .phhs file."""
    return "".join(f"{_pair(name, value)}\n" for name, value in fields.items())


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(item, levels - 1) for item in items)


def _pair(name: str, value: object) -> str:
    return tomli_w.dumps({name: 0}).removesuffix("0\n") + _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(_pair(name, item) for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
