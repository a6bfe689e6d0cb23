"""Reads ranges as players write them, and as other programs copy them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import RANKS, parse_cards, plain_spelling, require_distinct
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, INDEX, LOW_RANK, SUITED, Weights
from sidepot.cards.starting_hands import starting_equity
from sidepot.errors import InvalidError, quoted

MAX_LENGTH = 40_000  # characters: room for every holding with a weight of its own
_OPPONENTS = 3  # the random hands against which "the best 15%" are ranked, as in PokerStove

_RANK = "[2-9tjqka]"
_HOLDING = re.compile(f"{_RANK}[cdhs]{_RANK}[cdhs]")
_SHAPE = re.compile(f"({_RANK})({_RANK})([so]?)")
_NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_WEIGHT = re.compile(f"({_NUMBER}(?:[eE]-[0-9]{{1,2}})?)(%?)")
_PERCENTS = re.compile(f"(?:({_NUMBER})%?-)?({_NUMBER})%")
_TOKEN = re.compile(r"\[[^][]*]|[^][ ,;]+|[][]")  # a tag, an item, or a stray bracket
_OPENING_TAG = re.compile(r"\[[^/]*]")
# Digits, a comma and digits, where a weight stands.
_COMMA_IN_WEIGHT = re.compile(r"([:@\[/])([0-9]+),([0-9]+)(?=(%|]|[ ,;\[]|$))")
_COMMA_IN_SHARE = re.compile(r"(?<![^ ,;-])([0-9]+),([0-9]+)%")
_SHARE_AFTER_HAND = re.compile(f"(?<![^ ,;])[^ ,;]+ {_NUMBER}%")
_EXAMPLES = "write hands like QQ+, AJs+, 76s-54s, AK, AhKh, AKo:0.5 or 15%"


class _Item(NamedTuple):
    text: str
    hands: str
    weight: float
    in_percent: bool = False  # by its notation alone, with no % sign


def read_weights(text: str) -> Weights:
    """Where items overlap, the later weight holds."""
    if len(text) > MAX_LENGTH:
        raise InvalidError(f"a range can be {MAX_LENGTH:,} characters long at most")
    if not (items := list(_items(_tidied(text)))):
        raise InvalidError(f"the range is empty: {_EXAMPLES}")
    _refuse_fractions_as_percentages([item for item in items if item.in_percent and item.weight])
    weights = np.zeros(len(HOLDINGS))
    for item in items:
        weights[_holdings(item.hands, item.text)] = item.weight
    for item in items:
        if item.hands.endswith("+"):
            shape = _shape(plain_spelling(item.hands[:-1]), item.text)
            _refuse_two_readings(item.text, shape, weights, item.weight)
    return weights


def _tidied(text: str) -> str:
    words = " ".join(text.replace("–", "-").split()).removeprefix("{").removesuffix("}")
    words = re.sub(" ?([:@-]) ?", r"\1", words).replace(" %", "%")
    words = _COMMA_IN_WEIGHT.sub(_weight_with_point, words)
    words = _COMMA_IN_SHARE.sub(_share_with_point, words)
    if loose := _SHARE_AFTER_HAND.search(words):
        raise InvalidError(
            f"{quoted(loose[0])} can be read in two ways: put a colon before a weight, or a comma before the best hands"
        )
    return words


def _weight_with_point(found: re.Match[str]) -> str:
    """The comma in `AK:0,5` is a decimal one, in `AK:1,99` it parts two hands, and in `AK:0,75` it may be either."""
    sign, whole, digits, after = found.groups()
    decimal = f"{sign}{whole}.{digits}"
    if after in ("%", "]") or not _SHAPE.fullmatch(digits):
        return decimal
    too_heavy = float(f"{whole}.{digits}") > (1 if sign == ":" else 100)
    a_pair_follows = sign == "@" and digits[0] == digits[1] and digits != whole
    if too_heavy or a_pair_follows:
        return found[0]
    raise _two_commas(found[0], decimal)


def _share_with_point(found: re.Match[str]) -> str:
    decimal = f"{found[1]}.{found[2]}%"
    if _SHAPE.fullmatch(found[1]):
        raise _two_commas(found[0], decimal)
    return decimal


def _two_commas(typed: str, decimal: str) -> InvalidError:
    return InvalidError(
        f"the comma in {quoted(typed)} can be read in two ways: "
        f"write {quoted(decimal)} for a decimal, or {quoted(typed.replace(',', ', '))} for two items"
    )


def _items(words: str) -> Iterator[_Item]:
    """`AK:0.5` is a fraction. `AK@50`, and `[50]AK[/50]` around any number of items, are percentages."""
    group = ""  # the tag that is open
    for token in _TOKEN.findall(words):
        if group and token in ("[/]", "[/" + group[1:]):
            group = ""
        elif _OPENING_TAG.fullmatch(token) and not group:
            group = token
            _weight(group[1:-1], group, 100)
        elif token[0] in "[]":
            raise InvalidError(f"can't read {quoted(token)}: write a group like [50]KK, AKs[/50]")
        elif ":" in token:
            hands, _, weight = token.partition(":")
            yield _Item(token, hands, _weight(weight, token, 1))
        elif "@" in token or group:
            hands, _, weight = (token if "@" in token else f"{token}@{group[1:-1]}").partition("@")
            yield _Item(group + token, hands, _weight(weight, token, 100), in_percent="%" not in weight)
        else:
            yield _Item(token, token, 1.0)
    if group:
        raise InvalidError(f"the group {quoted(group)} is never closed: end it with {quoted('[/' + group[1:])}")


def _weight(text: str, item: str, whole: int) -> float:
    """`whole` is what a full weight is written as, without a % sign."""
    match = _WEIGHT.fullmatch(text.strip())
    if not match or (weight := float(match[1]) / (100 if match[2] else whole)) > 1:
        scale = "from 0 to 1, or from 0% to 100%" if whole == 1 else "from 0 to 100 there"
        raise InvalidError(f"can't read {quoted(item)}: a weight runs {scale}")
    return weight


def _refuse_fractions_as_percentages(items: list[_Item]) -> None:
    """Whoever writes `AK@0.5`, and no larger weight, may well mean a half."""
    if items and all(item.weight < 0.01 for item in items):
        number = f"{100 * items[0].weight:g}"
        raise InvalidError(
            f"{quoted(items[0].text)} can be read in two ways: "
            f"write {items[0].hands}:{number} for a fraction, or {items[0].hands}:{number}% for a percentage"
        )


class _Shape(NamedTuple):
    """A starting hand without its suits: `QQ`, `AKs`, `AKo` or `AK`."""

    high: int
    low: int
    suits: str

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suits

    def ladder(self, steps: int) -> list["_Shape"]:
        return [_Shape(self.high + step, self.low + step, self.suits) for step in range(steps + 1)]

    def kickers(self, up_to: int) -> list["_Shape"]:
        return [self._replace(low=low) for low in range(self.low, up_to + 1)]


@cache
def _members(shape: _Shape) -> NDArray[np.intp]:
    fits = (shape.high == HIGH_RANK) & (shape.low == LOW_RANK)
    return np.flatnonzero(fits & ((shape.suits == "s") == SUITED) if shape.suits else fits)


def _holdings(typed: str, item: str) -> NDArray[np.intp]:
    hands = plain_spelling(typed)
    if hands in ("random", "any"):
        return np.arange(len(HOLDINGS))
    if percents := _PERCENTS.fullmatch(typed):
        return _strongest(percents, item)
    if _HOLDING.fullmatch(hands):
        require_distinct(cards := parse_cards(hands))
        return np.array([INDEX[cards]])
    if hands.endswith("+"):
        shape = _shape(hands[:-1], item)
        shapes = shape.ladder(12 - shape.high) if shape.high == shape.low else shape.kickers(shape.high - 1)
    elif "-" in hands:
        bottom, top = sorted(_shape(end, item) for end in hands.split("-", 1))
        shapes = _run(bottom, top, item)
    else:
        shapes = [_shape(hands, item)]
    return np.concatenate([_members(shape) for shape in shapes])


def _shape(text: str, item: str) -> _Shape:
    if not (match := _SHAPE.fullmatch(text)):
        raise InvalidError(f"can't read {quoted(item)}: {_EXAMPLES}")
    low, high = sorted(RANKS.index(rank.upper()) for rank in match.group(1, 2))
    if low == high and match[3]:
        raise InvalidError(f"can't read {quoted(item)}: a pair takes no s or o")
    return _Shape(high, low, match[3])


def _run(bottom: _Shape, top: _Shape, item: str) -> list[_Shape]:
    if bottom.suits == top.suits:
        if top.high - top.low == bottom.high - bottom.low:
            return bottom.ladder(top.high - bottom.high)
        if top.high == bottom.high != top.low:
            return bottom.kickers(top.low)
    raise InvalidError(f"can't read {quoted(item)}: its ends must be of one kind, as in 99-66, A5s-A2s or 76s-54s")


def _strongest(percents: re.Match[str], item: str) -> NDArray[np.intp]:
    """`15%` or `5%-15%`: whole starting hands, as near to those shares as they come."""
    first, last = sorted(float(percent or 0) for percent in percents.groups())
    strength = starting_equity(_OPPONENTS)
    _, place, counts = np.unique(-(strength - 1e-9 * CELL), return_inverse=True, return_counts=True)
    middle = 100 * (np.cumsum(counts) - counts / 2)[place] / len(HOLDINGS)
    chosen = np.flatnonzero((first < middle) & (middle <= last))
    if last > 100 or not len(chosen):
        raise InvalidError(f"can't read {quoted(item)}: a share of the best hands runs from 0.3% to 100%")
    return chosen


def _refuse_two_readings(item: str, shape: _Shape, weights: Weights, share: float) -> None:
    """Some programs read 76s+ as 76s alone, and others as every suited connector from there up."""
    if shape.high - shape.low == 1 and share:
        ladder = shape.ladder(12 - shape.high)
        if not all(weights[_members(rung)].all() for rung in ladder[1:]):
            raise InvalidError(f"{quoted(item)} can be read in two ways: write {shape} or {ladder[-1]}-{shape}")
