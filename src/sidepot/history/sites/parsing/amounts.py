"""Amounts as sites write them: `$1,250.50`, `0,50€`, `3 023,50 $`, `Rs. 10`, `1500`."""

import re
from functools import lru_cache

from sidepot.errors import InvalidError, quoted
from sidepot.history.origin import Tournament
from sidepot.history.phh.amounts import SOME_CURRENCY

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", SOME_CURRENCY: SOME_CURRENCY}

# A file that was decoded twice has several letters for a symbol, and an Â before a no-break space.
_BEFORE = r"(?:Rs\.? ?|[$€£] |[^\s\d\"()\[\]|+/.,-]{1,8})?"
_AFTER = r"(?:\s?[$€£₹¥]|[^\x00-\x7f\s\d]{1,8})?(?: (?-i:[A-Z]{3})\b)?"
MONEY = rf"{_BEFORE}[0-9](?:[0-9.,'Â\s]{{0,24}}[0-9])?{_AFTER}"

_WHOLE = r"[0-9]{1,15}|[1-9][0-9]{0,2}(?P<gap>[.,']|Â?\s)[0-9]{3}(?:(?P=gap)[0-9]{3}){0,3}"
_AMOUNT = re.compile(rf"{_BEFORE}(?P<whole>{_WHOLE})(?:(?P<point>[.,])(?P<cents>[0-9]{{1,2}}))?{_AFTER}", re.IGNORECASE)
_CODE = re.compile(r"[\d$€£] ([A-Z]{3})\b")


@lru_cache(maxsize=4096)
def read_amount(word: str, in_cents: bool) -> int:
    """No site counts in thousandths, so a mark before three digits groups them, and one before fewer is the point."""
    if not (match := _AMOUNT.fullmatch(word)) or (match["point"] and match["point"] == match["gap"]):
        raise InvalidError(f"can't read {quoted(word)} as an amount: expected one like $1,250.50")
    whole = int(match["whole"].replace(match["gap"], "") if match["gap"] else match["whole"])
    cents = int((match["cents"] or "").ljust(2, "0"))
    if cents and not in_cents:
        raise InvalidError(f"this game is played for whole chips, and has {quoted(word)}")
    return whole * 100 + cents if in_cents else whole


@lru_cache(maxsize=256)
def currency_of(amounts: str) -> str:
    """By its code, or else its symbol."""
    if code := _CODE.search(amounts):
        return code[1]
    return next((code for code, symbol in SYMBOLS.items() if symbol in amounts.replace("â‚¬", "€")), "")


@lru_cache(maxsize=256)
def read_tournament(number: str, buy_in: str = "") -> Tournament:
    """`buy_in` is such as `$4.60+$0.40 USD`. One in points or play money, or that can't be read, is left out."""
    currency = currency_of(buy_in)
    parts = [part.strip() for part in buy_in.split("+")]
    if not currency or not all(map(_AMOUNT.fullmatch, parts)):
        return Tournament(number)
    return Tournament(number, sum(read_amount(part, True) for part in parts), currency)
