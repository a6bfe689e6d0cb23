"""Everything that can happen in a hand. Blinds, antes and burn cards follow from the rules, and are no events."""

from typing import TypeAlias

from msgspec import Struct

from sidepot.cards.card import Cards
from sidepot.rules.action import Action


class DealHole(Struct, frozen=True):
    seat: int
    cards: Cards


class DealBoard(Struct, frozen=True):
    cards: Cards


class Act(Struct, frozen=True):
    seat: int
    action: Action


class Show(Struct, frozen=True):
    seat: int
    cards: Cards = ()  # none means the cards that were dealt


class Muck(Struct, frozen=True):
    seat: int


class Forfeit(Muck, frozen=True):
    """A fold by a player who is all-in, and so has no turn. Sites do that to one who is sitting out."""


Event: TypeAlias = DealHole | DealBoard | Act | Show | Muck
