"""The value of one hand, in plain Python, so that a showdown never waits for Numba.

A value is `category << 26 | main ranks << 13 | kickers`, with a bit per rank. The vector evaluator gives the same.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from sidepot.cards.card import Card, Cards, CardsLike, mask_of, parse_cards, require_distinct
from sidepot.errors import InvalidError

CATEGORIES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
HIGH_CARD, ONE_PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
ALL_RANKS = 0x1FFF


def score(cards: Iterable[int]) -> int:
    """The value of up to seven distinct cards. Higher wins."""
    mask = mask_of(cards)
    suits = c, d, h, s = mask & ALL_RANKS, mask >> 16 & ALL_RANKS, mask >> 32 & ALL_RANKS, mask >> 48
    for suit in suits:
        if suit.bit_count() > 4:  # leaves too few cards for a full house or quads
            run = _best_straight(suit)
            return _pack(STRAIGHT_FLUSH, run) if run else _pack(FLUSH, _highest(suit, 5))

    ranks = c | d | h | s
    paired = c & d | h & s | (c | d) & (h | s)
    trips = _highest(c & d & (h | s) | h & s & (c | d), 1)
    if quads := c & d & h & s:
        return _pack(QUADS, quads, _highest(ranks ^ quads, 1))
    if trips and paired != trips:
        return _pack(FULL_HOUSE, trips, _highest(paired ^ trips, 1))
    if run := _best_straight(ranks):
        return _pack(STRAIGHT, run)
    if trips:
        return _pack(TRIPS, trips, _highest(ranks ^ trips, 2))
    paired = _highest(paired, 2)
    pairs = paired.bit_count()
    return _pack(pairs, paired, _highest(ranks ^ paired, 5 - 2 * pairs))


def _pack(category: int, main: int, kickers: int = 0) -> int:
    return category << 26 | main << 13 | kickers


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _best_straight(ranks: int) -> int:
    """Bit 0 for five high, up to bit 9 for ace high."""
    run = ranks << 1 | ranks >> 12  # the ace plays low too
    return _highest(run & run >> 1 & run >> 2 & run >> 3 & run >> 4, 1)


def plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else RANK_NAMES[rank] + "s"


def describe(value: int) -> str:
    """The hand in words: "Full house, nines full of fours"."""
    category, main, kickers = value >> 26, value >> 13 & ALL_RANKS, value & ALL_RANKS
    top, kicker, name = main.bit_length() - 1, kickers.bit_length() - 1, CATEGORIES[value >> 26].capitalize()
    if category == HIGH_CARD:
        return f"{RANK_NAMES[kicker].capitalize()} high"
    if category == ONE_PAIR:
        return f"Pair of {plural(top)}"
    if category == TWO_PAIR:
        return f"{name}, {plural(top)} and {plural((main & -main).bit_length() - 1)}"
    if category == FULL_HOUSE:
        return f"{name}, {plural(top)} full of {plural(kicker)}"
    if category in (TRIPS, QUADS):
        return f"{name}, {plural(top)}"
    if category == STRAIGHT_FLUSH and top == 9:
        return "Royal flush"
    return f"{name}, {RANK_NAMES[top if category == FLUSH else top + 3]} high"


@dataclass(frozen=True, order=True, slots=True)
class HandValue:
    """Compares as poker hands do. `best` holds the five cards that play, the ones that matter most first."""

    value: int
    best: Cards = field(compare=False)

    @classmethod
    def best_of(cls, fives: Iterable[Cards]) -> "HandValue":
        five = max(fives, key=score)
        value, ranks = score(five), [card.rank for card in five]
        five_high = value >> 26 in (STRAIGHT, STRAIGHT_FLUSH) and value >> 13 & 1

        def weight(card: Card) -> tuple[int, int, int]:
            return ranks.count(card.rank), -1 if five_high and card.rank == 12 else card.rank, card.suit

        return cls(value, tuple(sorted(five, key=weight, reverse=True)))

    @property
    def category(self) -> str:
        """`"high card"`, `"one pair"`, and so on up to `"straight flush"`."""
        return CATEGORIES[self.value >> 26]

    def __int__(self) -> int:
        return self.value

    def __str__(self) -> str:
        return describe(self.value)


def evaluate(cards: CardsLike) -> HandValue:
    """The best poker hand in five to seven cards."""
    hand = parse_cards(cards)
    if not 5 <= len(hand) <= 7:
        raise InvalidError(f"a hand needs 5 to 7 cards, and this one has {len(hand)}")
    require_distinct(hand)
    return HandValue.best_of(combinations(hand, 5))
