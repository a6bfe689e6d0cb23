"""A card, and the ways people write one."""

import operator
import re
from collections.abc import Iterable
from typing import TypeAlias

from sidepot.errors import IllegalError, InvalidError, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"


class Card(int):
    """`suit * 13 + rank`. Suits run clubs, diamonds, hearts, spades, and ranks from two to ace."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> "Card":
        """From its number or its name: `Card(51)` or `Card("As")`."""
        if isinstance(card, int) and 0 <= card <= 52:  # the last is the unknown card
            return super().__new__(cls, card)
        if len(cards := parse_cards([card])) != 1:
            raise InvalidError(f"{quoted(card)} is not one card")
        return cards[0]

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self % 13

    @property
    def suit(self) -> int:
        """0 for clubs, up to 3 for spades."""
        return self // 13

    def __repr__(self) -> str:
        return _NAMES[self]


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Iterable[int | str]

DECK: Cards = tuple(map(Card, range(52)))
UNKNOWN = Card(52)

_NAMES = [rank + suit for suit in SUITS for rank in RANKS] + ["??"]
_BY_NAME = {name.lower(): card for name, card in zip(_NAMES, (*DECK, UNKNOWN), strict=True)}
# Phones follow a suit symbol with a variation selector.
_SPELLINGS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff")
_GAPS = re.compile(r"[\s,]+")


def plain_spelling(text: str) -> str:
    """Lower case, with `t` for ten and letters for suits."""
    return text.lower().translate(_SPELLINGS).replace("10", "t")


def parse_cards(cards: CardsLike, *, unknown: bool = False) -> Cards:
    """Reads `"As Kd"`, `"as10♦"`, or a list of names or numbers. `unknown` allows `??`."""
    if not isinstance(cards, Iterable):
        raise InvalidError(f'{quoted(cards)} is not a list of cards: write them like "As Kd"')
    parsed: list[Card] = []
    for item in [cards] if isinstance(cards, str) else cards:
        parsed += _named(item) if isinstance(item, str) else [_numbered(item)]
    if not unknown and UNKNOWN in parsed:
        raise InvalidError('"??" stands for an unknown card, and here every card must be known')
    return tuple(parsed)


def _named(text: str) -> list[Card]:
    cards = []
    for word in _GAPS.split(text):
        plain = plain_spelling(word)
        for start in range(0, len(plain), 2):
            if (card := _BY_NAME.get(plain[start : start + 2])) is None:
                fault = f"{quoted(word)} is not a card" if len(plain) < 3 else f"can't read {quoted(word)} as cards"
                raise InvalidError(f"{fault}: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), like As")
            cards.append(card)
    return cards


def _numbered(number: int) -> Card:
    if not hasattr(number, "__index__") or not 0 <= number < 52:
        raise InvalidError(f"{quoted(number)} is not a card: cards are numbered 0 to 51")
    return DECK[operator.index(number)]


def require_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen and card != UNKNOWN:
            raise IllegalError(f"{card} is used twice")
        seen.add(card)


def high_to_low(cards: Iterable[Card]) -> Cards:
    """By rank and then by suit, with unknown cards last."""
    return tuple(sorted(cards, key=lambda card: (card == UNKNOWN, -card.rank, -card.suit)))


def write_cards(cards: Iterable[int], gap: str = "") -> str:
    return gap.join([_NAMES[card] for card in cards])


def with_symbol(card: Card) -> str:
    """The card as it is printed on its face: `10♠`."""
    return "??" if card == UNKNOWN else RANKS[card.rank].replace("T", "10") + SUIT_SYMBOLS[card.suit]


# Four 16-bit suits in one word, a bit per rank: the form that both evaluators work on.
BITS = [1 << (card // 13 * 16 + card % 13) for card in range(52)]


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= BITS[card]
    return mask
