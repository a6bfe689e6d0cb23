"""Checks on what a program passes in."""

import math
from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Real
from typing import Any

from sidepot.errors import InvalidError, quoted


def whole(name: str, number: Any, least: float = -math.inf, most: float = math.inf) -> int:
    """NumPy's numbers serve, and so does 2.0."""
    real = type(number) is int or (isinstance(number, Real) and not isinstance(number, bool))
    if real and least <= number <= most and number % 1 == 0:
        return int(number)
    span = f" from {least:,} to {most:,}" if most < math.inf else f", {least:,} or more" if least > -math.inf else ""
    raise InvalidError(
        f"{name} must be a whole number{span}, not {quoted(repr(number) if type(number) is str else number)}"
    )


def flag(name: str, value: object) -> bool:
    """Text such as "no" would otherwise count as true."""
    if isinstance(value, Hashable) and value in (False, True):
        return bool(value)
    raise InvalidError(f"{name} must be True or False, not {quoted(value)}")


def listed(name: str, items: Any, seats: int | None = None) -> list[Any]:
    """With `seats`, there must be one for each."""
    if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
        raise InvalidError(f"{name} must be a list, not {quoted(items)}")
    entries = list(items)
    if seats is not None and len(entries) != seats:
        raise InvalidError(f"{name} must have an entry for each of the {seats} seats, and has {len(entries)}")
    return entries
