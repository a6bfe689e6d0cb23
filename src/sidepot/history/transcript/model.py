"""What a site's history says of one hand. Players go by name, and amounts are chips or cents."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from sidepot.cards.card import Cards
from sidepot.errors import InvalidError, quoted
from sidepot.history.origin import Tournament
from sidepot.rules import Game

LONGEST_NAME = 100

PostKind = Literal["small blind", "big blind", "straddle", "ante", "dead blind", "missed blinds"]
Verb = Literal[
    "fold",
    "check",
    "call",  # adds the amount
    "raise",  # or a bet: comes to the amount, on this street
    "add",  # a call, bet or raise that adds the amount
    "reach",  # one that comes to the amount
    "match",  # a check or call, with no amount stated
    "discard",  # the amount is how many cards
    "draw",
    "show",
    "muck",
    "board",  # the amount is the run, from 0
]


class HandHeader(NamedTuple):
    site: str
    number: str
    game: Game
    small_blind: int = 0  # 0 leaves it to the posts
    big_blind: int = 0
    big_bet: int = 0  # of a limit game, where it is not two big blinds
    cap: int = 0  # the most that a player can lose in the hand, or 0
    currency: str = ""  # none for tournament chips and play money
    tournament: Tournament | None = None
    played_at: datetime | None = None
    anonymous: bool = False


class Post(Struct, frozen=True):
    """A straddle's chips are all that its player has in. Of missed blinds, a big blind's worth is live."""

    name: str
    kind: PostKind
    chips: int


class ActionLine(Struct, frozen=True):
    """Something that a player or the dealer did."""

    text: str  # the site's own words, for errors
    name: str  # empty for the dealer, or for whoever is to act
    verb: Verb
    amount: int = 0
    cards: Cards = ()


@dataclass(slots=True)
class Transcript:
    header: HandHeader
    table: str = ""
    table_size: int = 0
    button: int | None = None  # a chair
    chairs: dict[int, str] = field(default_factory=dict)
    stacks: dict[str, int] = field(default_factory=dict)
    hero: str = ""  # needed only where several players' cards are dealt face up
    posts: list[Post] = field(default_factory=list)
    dealt: dict[str, Cards] = field(default_factory=dict)  # hole cards: as a rule, the hero's alone
    actions: list[ActionLine] = field(default_factory=list)
    revealed: dict[str, Cards] = field(default_factory=dict)  # cards that are given away outside the actions
    tacit_showdown: bool = False  # the actions leave out some who show or muck

    # The sums, which the audit holds against the rules. None stands for one that the site doesn't give.
    collected: dict[str, int] = field(default_factory=dict)
    returned: dict[str, int] | None = None  # where the pot includes any uncalled bet that is not listed here
    net: dict[str, float] = field(default_factory=dict)  # results
    net_only: bool = False  # nothing is said of the pots
    total: int | None = None  # the pot, before rake
    rake: int | None = 0  # with the drops
    drops: int = 0
    pots: tuple[int, ...] = ()  # after rake, where there are several
    gift: int = 0  # what the house adds to the pot
    aside: dict[str, int] = field(default_factory=dict)  # paid or charged outside the pot
    cashed_out: dict[str, bool] = field(default_factory=dict)  # True where the house then takes their winnings

    bounties: dict[str, int] = field(default_factory=dict)
    bounties_won: dict[str, int] = field(default_factory=dict)

    def seat(self, chair: int, name: str, chips: int) -> None:
        if name in self.stacks or chair in self.chairs:
            raise InvalidError(f"seat {chair}, of {quoted(name)}, repeats a seat or a name")
        if not 0 < len(name) <= LONGEST_NAME:
            raise InvalidError(f"a name has 1 to {LONGEST_NAME} characters, and that in seat {chair} has {len(name):,}")
        self.chairs[chair], self.stacks[name] = name, chips

    def seated(self, name: str) -> str:
        if name not in self.stacks:
            raise InvalidError(f"{quoted(name)} takes part, but no seat has that name")
        return name

    def credit(self, sums: dict[str, int], name: str, chips: int) -> None:
        """Adds to a player's entry in one of the sums."""
        sums[name] = sums.get(self.seated(name), 0) + chips

    def write_amount(self, chips: float) -> str:
        return f"{chips / 100:,.2f}" if self.header.currency else f"{chips:,}".removesuffix(".0")
