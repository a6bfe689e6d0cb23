"""A PHH hand with amounts such as 0.25. The rules count whole chips, so it is played in hundredths."""

import re
from collections.abc import Mapping
from typing import Any

from sidepot.errors import InvalidError

# Not the finishing stacks: some files of whole chips split an odd one in halves.
_STAKES = ("antes", "blinds_or_straddles", "starting_stacks", "min_bet", "small_bet", "big_bet")
_OURS = ("_rake", "_pot_rakes", "_cap")
_FRACTIONAL_BET = re.compile(r"[^#.]*\.[0-9]*[1-9]")
_SOME_CURRENCY = "¤"


def has_fractions(fields: Mapping[str, Any]) -> bool:
    if "_cents_of" in fields:
        return False
    amounts = [amount for name in (*_STAKES, *_OURS) for amount in _listed(fields.get(name))]
    return any(type(amount) is float and amount % 1 > 0 for amount in amounts) or any(
        type(action) is str and "." in action and _FRACTIONAL_BET.match(action)
        for action in _listed(fields.get("actions"))
    )


def in_cents(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The actions stay as they were written, for quoting."""
    scaled = {
        name: [_cents(amount, name) for amount in value] if isinstance(value, list) else _cents(value, name)
        for name, value in fields.items()
        if name in (*_STAKES, *_OURS, "finishing_stacks")
    }
    names = (fields.get("currency"), fields.get("currency_symbol"), _SOME_CURRENCY)
    return {**fields, **scaled, "_cents_of": next(name for name in names if name and isinstance(name, str))}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _cents(amount: object, name: str) -> object:
    """What is no amount is left for the field's reader to refuse."""
    if type(amount) is int:
        return 100 * amount
    if type(amount) is not float or not abs(amount) < 1e18:
        return amount
    if round(amount, 2) == round(amount, 7):  # a program's sums may be off in the last digit
        return round(100 * amount)
    if name == "finishing_stacks":
        return 100 * amount
    raise InvalidError(f"{name} has {amount}, and an amount can have two decimals at most")
