"""Lossless delta compression of JSON. A bot's memory is mostly lists of counts, which one hand changes little.

A delta is zlib over JSON. In it an object stands for an object, `[value]` for that value, and `[decimals, steps]` for a
list of floats: each is the earlier one at that place, rounded to so many decimals, plus its steps in the last decimal.
"""

import json
import zlib
from functools import lru_cache
from typing import Any

_MOST_DECIMALS = 6
_LARGEST = 1e12


def pack(value: Any, earlier: Any) -> bytes:
    return zlib.compress(json.dumps(_delta(value, earlier), separators=(",", ":")).encode(), 9)


def unpack(packed: bytes, earlier: Any) -> Any:
    return _applied(json.loads(zlib.decompress(packed)), earlier)


def _delta(value: Any, earlier: Any) -> Any:
    if isinstance(value, dict):
        return {key: _delta(item, _part(earlier, key)) for key, item in value.items()}
    if not _is_counts(value) or (decimals := _decimals(tuple(value))) is None:
        return [value]
    before = _in_steps(earlier, len(value), decimals)
    return [decimals, [round(number * 10**decimals) - was for number, was in zip(value, before, strict=True)]]


def _applied(delta: Any, earlier: Any) -> Any:
    if isinstance(delta, dict):
        return {key: _applied(item, _part(earlier, key)) for key, item in delta.items()}
    if len(delta) == 1:
        return delta[0]
    decimals, steps = delta
    before = _in_steps(earlier, len(steps), decimals)
    return [(was + step) / 10**decimals for was, step in zip(before, steps, strict=True)]


def _part(earlier: Any, key: str) -> Any:
    return earlier.get(key) if isinstance(earlier, dict) else None


def _is_counts(value: Any) -> bool:
    return isinstance(value, list) and all(type(number) is float and abs(number) < _LARGEST for number in value)


@lru_cache(256)  # the bots at one table have mostly the same notes
def _decimals(numbers: tuple[float, ...]) -> int | None:
    """The fewest that give each number back exactly."""
    for decimals in range(_MOST_DECIMALS + 1):
        if all(round(number * 10**decimals) / 10**decimals == number for number in numbers):
            return decimals
    return None


def _in_steps(earlier: Any, count: int, decimals: int) -> list[int]:
    if not _is_counts(earlier) or len(earlier) != count:
        return [0] * count
    return [round(number * 10**decimals) for number in earlier]
