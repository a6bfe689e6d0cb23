"""What a site's history says of one hand. Players go by name, and amounts are chips or cents."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from sidepot.cards.card import Cards
from sidepot.rules import Game

PostKind = Literal["small blind", "big blind", "both blinds", "ante"]
Verb = Literal["fold", "check", "call", "bet", "raise", "discard", "draw", "show", "muck", "board", "second board"]


class HandHeader(NamedTuple):
    site: str
    number: str
    game: Game
    big_blind: int
    big_bet: int  # of a limit game
    cap: int = 0  # the most that a player can lose in the hand, or 0
    currency: str = ""  # none for tournament chips and play money
    tournament: str = ""
    played_at: datetime | None = None


class Post(NamedTuple):
    name: str
    kind: PostKind
    chips: int


class ActionLine(NamedTuple):
    """Something that a player or the dealer did."""

    text: str  # the site's own words, for errors
    name: str  # empty for the dealer
    verb: Verb
    amount: int = 0  # what a call adds, what a bet or raise comes to, or how many cards are discarded
    cards: Cards = ()


@dataclass(slots=True)
class Transcript:
    header: HandHeader
    table: str = ""
    button: int | None = None  # a chair
    chairs: dict[int, str] = field(default_factory=dict)
    stacks: dict[str, int] = field(default_factory=dict)
    posts: list[Post] = field(default_factory=list)
    dealt: dict[str, Cards] = field(default_factory=dict)  # hole cards: as a rule, the hero's alone
    actions: list[ActionLine] = field(default_factory=list)
    mucked: dict[str, Cards] = field(default_factory=dict)  # where the summary gives them away
    collected: dict[str, int] = field(default_factory=dict)
    cashed_out: dict[str, int] = field(default_factory=dict)
    total: int | None = None  # the pot, before rake
    rake: int = 0
    pots: tuple[int, ...] = ()  # after rake, where there are several

    @property
    def in_cents(self) -> bool:
        return bool(self.header.currency)

    def write_amount(self, chips: int) -> str:
        return f"{chips // 100:,}.{chips % 100:02}" if self.in_cents else f"{chips:,}"
