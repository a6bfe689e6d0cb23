"""Lists of stacks and prizes, as people type or paste them: `50%, 30%`, `500,300,200`, `1,500 2.5k`, or a column."""

import re

from sidepot.errors import InvalidError, quoted

LONGEST = 30_000  # characters
_LEAST_PRIZE, _LARGEST_PRIZE = 0.01, 1e12
_NUMBER = re.compile(r"[$€£]?(-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))(?:([km])|bb|[%$€£])?")
_GROUPED = re.compile(r"[$€£]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?[$€£]?")
_PLAINLY_ONE = re.compile(r"[^,]+,[^,]+|[^,]+(,000)+")
_LIKE_THOUSANDS = re.compile(r"(?<![0-9.])[0-9]{1,2},[0-9]{3}(?![0-9])|,0[0-9]")
_LIKE_DECIMALS = re.compile(r"[^,]+,[0-9]{1,2}[^0-9,]*")
_EXPONENTS = {None: "", "k": "e3", "m": "e6"}


def read_list(text: str, name: str, thousands: bool = True) -> list[float]:
    """`name` is such as "the stacks". Without `thousands`, no number is large enough to have a comma in it."""
    if len(text) > LONGEST:
        raise InvalidError(f"{name} can be {LONGEST:,} characters long at most")
    text = re.sub(r"(?<=[0-9])[\xa0\u202f'’](?=[0-9]{3}\b)", "", text.replace("\ufeff", "").lower())
    text = re.sub(r"(?<=[0-9])[ \xa0](?=%|bb\b)", "", text)
    words = [word for part in re.split(r'[\s;/"\[\]]+', text) if (word := part.strip(",").strip("$€£"))]
    if not words:
        raise InvalidError(f"give {name}, with a space or a comma between them")
    return [_number(part, name) for word in words for part in _parts(word, name, thousands, alone=len(words) == 1)]


def read_prizes(text: str) -> list[float]:
    """From first place down, without the places that pay nothing."""
    prizes = read_list(text, "the prizes")
    if prizes != sorted(prizes, reverse=True):
        raise InvalidError("prizes go from first place down, and none can be larger than the one before")
    paid = [prize for prize in prizes if prize]
    if not paid or not _LEAST_PRIZE <= paid[-1] <= paid[0] <= _LARGEST_PRIZE:
        raise InvalidError(f"a prize is from {_LEAST_PRIZE} to {_LARGEST_PRIZE:,.0f}")
    return paid


def _parts(word: str, name: str, thousands: bool, alone: bool) -> list[str]:
    """A comma with no space after it may end a number, or be inside one."""
    doubtful = thousands and _LIKE_THOUSANDS.search(word)
    if thousands and _GROUPED.fullmatch(word) and (not alone or (doubtful and _PLAINLY_ONE.fullmatch(word))):
        return [word.replace(",", "")]
    if doubtful or (not alone and _LIKE_DECIMALS.fullmatch(word) and "%," not in word):
        raise InvalidError(
            f"in {name}, {quoted(word)} can be read in two ways: put a space between numbers, and a point in a decimal"
        )
    return [part for part in word.split(",") if part]


def _number(word: str, name: str) -> float:
    if not (number := _NUMBER.fullmatch(word)):
        raise InvalidError(f"in {name}, {quoted(word)} is not a number")
    if re.fullmatch("0[0-9]{2}", word):
        raise InvalidError(f"in {name}, {quoted(word)} looks like the end of a number: write thousands with no space")
    return float(number[1] + _EXPONENTS[number[2]])
