"""One hand at a live table, as it is stored: its places, its deck and its decisions."""

from dataclasses import replace

import msgspec
from msgspec import Struct
from propcache import cached_property

from sidepot.history.phh.notation import read_event, write_event
from sidepot.play.sealed_deck import SealedDeck
from sidepot.play.stored import StoredDeck
from sidepot.rules import Act, Dealer, Hand, Setup, Show, Stakes, Table, find_game


class Positions(Struct, frozen=True):
    """Chairs. The small blind's may be empty, and then none is posted."""

    button: int
    small_blind: int
    big_blind: int


class DealtIn(Struct, frozen=True):
    member: int
    name: str
    stack: int
    person: bool
    posts: bool = False  # a big blind, to come in at once
    straddles: bool = False


class DealtHand(Struct, frozen=True, dict=True):
    """It holds the deck, so it never leaves the server."""

    number: int
    game: str
    stakes: Stakes
    positions: Positions
    places: tuple[DealtIn | None, ...]  # by chair
    stored_deck: StoredDeck
    moves: tuple[str, ...] = ()  # in PHH notation: the decisions, and cards that were shown by choice
    runs: int = 1
    big_blind_ante: int = 0
    prizes: tuple[int, ...] = ()  # in a tournament, as `Setup` has them
    field: tuple[int, ...] = ()

    @cached_property
    def deck(self) -> SealedDeck:
        return self.stored_deck.sealed()

    @cached_property
    def table(self) -> Table:
        names = tuple(place.name if place else "" for place in self.places)
        stacks = tuple(place.stack if place else 0 for place in self.places)
        positions = msgspec.structs.astuple(self.positions)
        table = Table(find_game(self.game), self.stakes, names, stacks, (0,) * len(stacks), *positions)
        return replace(table, number=self.number)

    @cached_property
    def seats(self) -> tuple[DealtIn, ...]:
        """From the button's left."""
        return tuple(place for chair in self.table.chairs if (place := self.places[chair]))

    @cached_property
    def hand(self) -> Hand:
        dealer = Dealer(self.deck.cards)
        hand = dealer.advance(Hand.start(self._setup()))
        for move in self.moves:
            event = read_event(move)
            assert event
            hand = dealer.advance(hand.apply(event))
        return hand

    @property
    def over(self) -> bool:
        return self.hand.state.over

    def seat_of(self, member: int) -> int | None:
        return next((seat for seat, place in enumerate(self.seats) if place.member == member), None)

    def chair_of(self, member: int) -> int | None:
        seat = self.seat_of(member)
        return None if seat is None else self.table.chairs[seat]

    def after(self, event: Act | Show) -> "DealtHand":
        return msgspec.structs.replace(self, moves=(*self.moves, write_event(event)))

    def _setup(self) -> Setup:
        people = [chair for chair, place in enumerate(self.places) if place and place.person]
        setup, big_blind = self.table.setup(people), self.stakes.big_blind
        blinds = [2 * big_blind if place.straddles else setup.blinds[seat] for seat, place in enumerate(self.seats)]
        posts = tuple(big_blind * place.posts for place in self.seats)
        setup = replace(setup, blinds=tuple(blinds), posts=posts if any(posts) else (), runs=self.runs)
        if self.big_blind_ante:
            setup = replace(setup, antes=self._big_blind_antes(), trim_antes=False)
        return replace(setup, prizes=self.prizes, field=self.field) if self.prizes else setup

    def _big_blind_antes(self) -> tuple[int, ...]:
        """A player who can't pay both posts the blind first."""
        payer = self.positions.big_blind
        ante = min(self.big_blind_ante, max(self.table.stacks[payer] - self.stakes.big_blind, 0))
        return tuple(ante * (chair == payer) for chair in self.table.chairs)
