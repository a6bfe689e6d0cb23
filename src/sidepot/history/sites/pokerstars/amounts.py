"""Amounts as PokerStars writes them: `$1,250`, `€0.50`, `Rs. 10`, `1500`."""

import re
from functools import lru_cache

from sidepot.errors import InvalidError, quoted

_AMOUNT = re.compile(r"(?:(?i:Rs)\.? ?|[^\d\s.,-]{0,8})([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.([0-9]{1,2}))?")


@lru_cache(maxsize=4096)
def read_amount(word: str, in_cents: bool) -> int:
    if not (match := _AMOUNT.fullmatch(word)):
        raise InvalidError(f"can't read {quoted(word)} as an amount: expected one like $1,250.50")
    whole, cents = int(match[1].replace(",", "")), int((match[2] or "").ljust(2, "0"))
    if cents and not in_cents:
        raise InvalidError(f"this game is played for whole chips, and has {quoted(word)}")
    return whole * 100 + cents if in_cents else whole
