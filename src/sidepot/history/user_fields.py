"""PHH's user-defined fields, whose names start with `_`. Those that sidepot has no use for are passed on whole."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from sidepot.errors import InvalidError, quoted

DEEPEST = 32

# These are read into a hand's setup or origin, and written again from there.
_OURS = {"_cap", "_cents_of", "_faces", "_hero", "_kept_as", "_max_raises", "_people", "_pot_rakes", "_rake", "_runs"}


def read_user_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    own = {name: value for name, value in fields.items() if name.startswith("_") and name.lower() not in _OURS}
    for name, value in own.items():
        if _is_deeper(value, DEEPEST):
            raise InvalidError(f"the field {quoted(name)} is nested too deeply: {DEEPEST} levels at most")
    return own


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
