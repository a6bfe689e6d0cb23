"""All that reports need of one seat's hand, so that they replay nothing: where it was played, and a row of numbers.

A notepad stores both, under `habits.VERSION`. To change either, add a version there.
"""

from collections.abc import Sequence
from datetime import datetime

import msgspec
import numpy as np

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import INDEX
from sidepot.history.payout import collected
from sidepot.history.played import Played
from sidepot.stats.habits import COUNTS, Habits
from sidepot.stats.money import blinds

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB", "")  # in the order of acting
NO_CELL = 169  # of a hand that is not on the grid: it is unseen, or not hold'em
UNDATED = 0  # when a hand was played, if its history doesn't say
COLUMN = {name: column for column, name in enumerate(COUNTS)}

ROW = np.dtype(
    [
        ("played", "<i8"),  # seconds since 1970
        ("won", "<f8"),  # these four are in big blinds
        ("deserved", "<f8"),  # with the luck of an all-in taken out
        ("rake", "<f8"),  # with jackpot drops and the like, as far as it came out of the seat's winnings
        ("depth", "<f4"),  # the effective stack
        ("bounties", "<f8"),  # won, in the money of the tournament
        ("seats", "u1"),  # dealt in
        ("position", "u1"),
        ("cell", "u1"),
        ("ante", "?"),
        ("counts", "u1", len(COUNTS)),
    ]
)
_LONGEST_NAME = 40


class Venue(msgspec.Struct, frozen=True, array_like=True):
    """A kind of table, or one tournament. Amounts are in whole units of the currency, or else in chips."""

    site: str
    game: str
    size: int  # in chairs
    currency: str = ""
    small_blind: float = 0  # a tournament has none
    big_blind: float = 0
    tournament: str = ""  # its number
    buy_in: float = 0

    @property
    def stakes(self) -> str:
        """In words, by which hands are filtered too."""
        return "" if self.tournament else blinds(self.small_blind, self.big_blind, self.currency)


def venue_of(played: Played) -> Venue:
    origin, game = played.origin, played.hand.state.game.key
    site = _name(origin.site) or "Unknown"
    if tournament := origin.tournament:
        number, currency = _name(tournament.number) or "?", _name(tournament.currency)
        return Venue(site, game, played.table_size, currency, tournament=number, buy_in=tournament.buy_in / 100)
    (small, big), unit = played.stakes, 100 if origin.currency else played.scale
    return Venue(site, game, played.table_size, _name(origin.currency), small / unit, big / unit)


def write_venue(venue: Venue) -> str:
    return msgspec.json.encode(venue).decode()


def read_venue(text: str) -> Venue:
    return msgspec.json.decode(text, type=Venue)


def row_of(played: Played, seat: int, habits: Habits, when: datetime | None, results: Sequence[float]) -> bytes:
    """`results` are what the seat won and what it deserved, in big blinds."""
    state, tournament = played.hand.state, played.origin.tournament
    setup, counts = state.setup, [0] * len(COUNTS)
    for name in habits:
        counts[COLUMN[name]] += counts[COLUMN[name]] < 255
    big_blind = setup.rules.min_bet
    rake = 0.0
    if setup.rake and (taken := collected(state))[seat]:
        rake = setup.rake * taken[seat] / sum(taken)
    depth = min(setup.stacks[seat], sorted(setup.stacks)[-2])
    bounties = tournament.bounties_won[seat] / 100 if tournament and tournament.bounties_won else 0
    amounts = (*results, rake / big_blind, depth / big_blind, bounties)
    place = len(setup.stacks), POSITIONS.index(played.positions[seat])
    began = int(when.timestamp()) if when else UNDATED
    row = (began, *amounts, *place, cell_of(played.hand.holes[seat]), any(setup.antes))
    return np.array((*row, counts), ROW).tobytes()


def cell_of(hole: Cards) -> int:
    return int(CELL[INDEX[hole]]) if len(hole) == 2 and UNKNOWN not in hole else NO_CELL


def _name(text: str) -> str:
    return (text if text.isprintable() else "".join(filter(str.isprintable, text)))[:_LONGEST_NAME]
