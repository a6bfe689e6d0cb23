"""A deck that is fixed before the hand, and can be opened one card at a time afterwards.

Each place in the deck is sealed as SHA-256 of "place:card:salt", with a salt of its own. The commitment is SHA-256 of
the 52 seals, joined. Opening one place gives away nothing about the others.
"""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from sidepot.cards.card import Card, Cards
from sidepot.cards.deck import shuffled


@dataclass(frozen=True, slots=True)
class Opening:
    place: int  # from 0, at the top of the deck
    card: str
    salt: str


@dataclass(frozen=True, slots=True)
class SealedDeck:
    cards: Cards
    secret: str  # every salt comes from this

    @classmethod
    def shuffle(cls, random: Random) -> "SealedDeck":
        return cls(shuffled(random), random.randbytes(32).hex())

    @property
    def seals(self) -> tuple[str, ...]:
        return tuple(_digest(f"{place}:{card}:{self._salt(place)}") for place, card in enumerate(self.cards))

    @property
    def commitment(self) -> str:
        return _digest("".join(self.seals))

    def open(self, cards: Iterable[Card]) -> tuple[Opening, ...]:
        places = sorted({self.cards.index(card) for card in cards})
        return tuple(Opening(place, str(self.cards[place]), self._salt(place)) for place in places)

    def _salt(self, place: int) -> str:
        return hmac.digest(self.secret.encode(), str(place).encode(), "sha256").hex()[:32]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
