"""A PHH hand's amounts. The rules count whole chips, so a hand with one such as 0.25 is played in smaller ones."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sidepot.errors import InvalidError, quoted
from sidepot.rules.setup import MAX_CHIPS, Chips

CENTS = 100
MOST_DECIMALS = 8
SOME_CURRENCY = "¤"

_STAKES = ("antes", "blinds_or_straddles", "starting_stacks", "min_bet", "small_bet", "big_bet")
_OURS = ("_rake", "_pot_rakes", "_cap")
_RESULTS = ("finishing_stacks", "winnings")  # which set no scale: some files split an odd chip in halves
_AMOUNTS = (*_STAKES, *_OURS, *_RESULTS)
_FRACTIONAL_BET = re.compile(r"[^#]*?cbr\s+([0-9]{0,18}\.[0-9]{1,30}(?:e[+-]?[0-9]{1,2})?|[0-9]e-[0-9]{1,2})", re.I)
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,20})?|inf")


def unquoted(fields: Mapping[str, Any]) -> dict[str, Any]:
    """`min_bet = "100"` can mean only one thing."""
    numbers = {name: _each(_number, fields[name]) for name in _holding(str, fields, _AMOUNTS)}
    return {**fields, **numbers}


def scale_of(fields: Mapping[str, Any]) -> int:
    """How many chips make the file's unit: 1, a hundred, or as many more as its finest amount needs."""
    if "_cents_of" in fields:
        return 1
    names = _holding(float, fields, _STAKES + _OURS)
    amounts = [amount for name in names for amount in _listed(fields[name]) if type(amount) is float]
    for action in _listed(fields.get("actions")):
        if type(action) is str and ("." in action or "-" in action) and (bet := _FRACTIONAL_BET.match(action)):
            amounts.append(float(bet[1]))
    return max([_scale(amount) for amount in amounts if amount % 1 > 0], default=1)


def in_chips(fields: Mapping[str, Any], scale: int) -> dict[str, Any]:
    """The actions stay as they were written, for quoting."""
    scaled = {
        name: _each(partial(_scaled, scale=scale, keep_fraction=name in _RESULTS), fields[name])
        for name in _AMOUNTS
        if name in fields
    }
    if scale == CENTS:
        names = (fields.get("currency"), fields.get("currency_symbol"), SOME_CURRENCY)
        scaled["_cents_of"] = next(name for name in names if name and isinstance(name, str))
    return {**fields, **scaled}


def in_units(fields: Mapping[str, Any], scale: int) -> dict[str, Any]:
    """The reverse of `in_chips`."""
    return {**fields, **{name: _each(lambda chips: chips / scale, fields[name]) for name in _AMOUNTS if name in fields}}


def whole_chips(value: object, name: str) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        if abs(value) > MAX_CHIPS:
            raise InvalidError(f"{name} can be {MAX_CHIPS:,} chips at most, where a chip is the finest amount")
        return int(value)
    if isinstance(value, str):
        raise InvalidError(f"{name} has the text {quoted(value)}: write a plain number, like 1250 or 2.5")
    raise InvalidError(f"{name} must be in whole chips, and has {quoted(value)}")


def all_whole_chips(values: list[Any], name: str) -> Chips:
    if set(map(type, values)) == {int} and max(map(abs, values)) <= MAX_CHIPS:
        return tuple(values)
    return tuple([whole_chips(value, name) for value in values])


def _holding(kind: type, fields: Mapping[str, Any], names: tuple[str, ...]) -> list[str]:
    """Those of these fields that have a value of this type."""
    return [name for name in names if name in fields and kind in map(type, _listed(fields[name]))]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _each(change: Callable[[Any], object], value: object) -> object:
    return [change(item) for item in value] if isinstance(value, list) else change(value)


def _number(value: object) -> object:
    return float(value) if type(value) is str and _PLAIN_NUMBER.fullmatch(value.strip()) else value


def _scale(amount: float) -> int:
    # A program's sums may be off in the last digits, and by more where it keeps cents in single precision.
    if abs(round(amount, 2) - amount) <= min(5e-8, 5e-9 + 1e-6 * abs(amount)):
        return CENTS
    exact = (decimals for decimals in range(3, MOST_DECIMALS) if abs(round(amount, decimals) - amount) < 1e-10)
    return int(10 ** next(exact, MOST_DECIMALS))


def _scaled(amount: object, scale: int, keep_fraction: bool) -> object:
    """What is no amount is left for the field's reader to refuse."""
    if type(amount) is int:
        return scale * amount
    if type(amount) is not float or not abs(amount) < 1e18:
        return amount
    chips = scale * amount
    return chips if keep_fraction and abs(chips - round(chips)) > 0.001 else round(chips)
