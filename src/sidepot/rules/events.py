"""Everything that can happen in a hand. Blinds, antes and burn cards follow from the rules, and are no events."""

from dataclasses import dataclass
from typing import TypeAlias

from sidepot.cards.card import Cards
from sidepot.rules.action import Action


@dataclass(frozen=True, slots=True)
class DealHole:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class DealBoard:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Act:
    seat: int
    action: Action


@dataclass(frozen=True, slots=True)
class Show:
    seat: int
    cards: Cards = ()  # none means the cards that were dealt


@dataclass(frozen=True, slots=True)
class Muck:
    seat: int


Event: TypeAlias = DealHole | DealBoard | Act | Show | Muck
