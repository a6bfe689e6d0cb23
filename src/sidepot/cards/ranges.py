"""Ranges, as players write them."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sidepot.cards.card import RANKS, CardsLike, parse_cards, plain_spelling, require_distinct
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, INDEX, LOW_RANK, SUITED, Weights
from sidepot.errors import InvalidError, quoted

MAX_LENGTH = 40_000  # characters: room for every holding with a weight of its own

_RANK = "[2-9tjqka]"
_HOLDING = re.compile(f"{_RANK}[cdhs]{_RANK}[cdhs]")
_SHAPE = re.compile(f"({_RANK})({_RANK})([so]?)")
_WEIGHT = re.compile(r"((?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e-[0-9]{1,2})?)(%?)")
_EXAMPLES = "write hands like QQ+, AJs+, 76s-54s, AK, AhKh or AKo:0.5"


class Range:
    """A weight for each of the 1,326 two-card holdings."""

    __slots__ = ("weights",)

    def __init__(self, weights: ArrayLike) -> None:
        self.weights: Weights = np.array(weights, np.float64)
        if self.weights.shape != (len(HOLDINGS),) or not 0 <= self.weights.min() <= self.weights.max() < np.inf:
            raise InvalidError("a range needs 1,326 finite weights, none below zero")
        self.weights.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> "Range":
        """Reads `"QQ+, AJs+, 76s-54s, AhKh, AKo:0.5"` or `"random"`. Where items overlap, the later weight holds."""
        if len(text) > MAX_LENGTH:
            raise InvalidError(f"a range can be {MAX_LENGTH:,} characters long at most")
        words = " ".join(text.replace("–", "-").split())
        items = [item for item in re.split("[ ,;]", re.sub(" ?([:-]) ?", r"\1", words)) if item]
        if not items:
            raise InvalidError(f"the range is empty: {_EXAMPLES}")
        weights, unsure = np.zeros(len(HOLDINGS)), []
        for item in items:
            hands, colon, weight = item.partition(":")
            weights[_holdings(plain_spelling(hands), item)] = share = _weight(weight, item) if colon else 1.0
            if hands.endswith("+"):
                unsure.append((item, _shape(plain_spelling(hands[:-1]), item), share))
        for item, shape, share in unsure:
            _refuse_two_readings(item, shape, weights, share)
        return cls(weights)

    def __len__(self) -> int:
        """The number of holdings with any weight."""
        return int(np.count_nonzero(self.weights))

    def __getitem__(self, holding: CardsLike) -> float:
        """The weight of one holding, such as `"AhKh"`."""
        cards = parse_cards(holding)
        if len(cards) != 2:
            raise InvalidError(f"a holding has two cards, not {len(cards)}")
        require_distinct(cards)
        return float(self.weights[INDEX[cards]])

    def __contains__(self, holding: CardsLike) -> bool:
        return self[holding] > 0

    __iter__ = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())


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


def _holdings(hands: str, item: str) -> NDArray[np.intp]:
    if hands in ("random", "any"):
        return np.arange(len(HOLDINGS))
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


def _weight(text: str, item: str) -> float:
    match = _WEIGHT.fullmatch(text)
    if not match or (weight := float(match[1]) / (100 if match[2] else 1)) > 1:
        raise InvalidError(f"can't read {quoted(item)}: a weight runs from 0 to 1, or from 0% to 100%")
    return weight


def _refuse_two_readings(item: str, shape: _Shape, weights: Weights, share: float) -> None:
    """Some programs read 76s+ as 76s alone, and others as every suited connector from there up."""
    if shape.high - shape.low == 1 and share:
        ladder = shape.ladder(12 - shape.high)
        if not all(weights[_members(rung)].all() for rung in ladder[1:]):
            raise InvalidError(f"{quoted(item)} can be read in two ways: write {shape} or {ladder[-1]}-{shape}")
