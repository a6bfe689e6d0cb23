"""A hand from a history, as a program sees it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, TypeAlias

from msgspec.structs import astuple

from sidepot.cards.card import Cards
from sidepot.coach.turns import as_dealt
from sidepot.errors import InvalidError, quoted
from sidepot.hands.arguments import whole
from sidepot.history.origin import Origin
from sidepot.history.phh.amounts import CENTS
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played, Turns
from sidepot.rules import Act, Action, Hand, State, View
from sidepot.rules.view import World, diagram, headline


class RecordedHand:
    """Immutable. Lists go by seat, in PHH order, and amounts are in chips."""

    __slots__ = ("_played",)

    def __init__(self, played: Played) -> None:
        self._played = played

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordedHand) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __repr__(self) -> str:
        number = f" #{self.number}" if self.number else ""
        return f"<RecordedHand{number}: {len(self.players)} players, {headline(self._played.hand.state)}>"

    def __str__(self) -> str:
        return diagram(self._played.hand, self.winnings or ())

    def _repr_pretty_(self, notebook: Any, cycle: bool) -> None:
        notebook.text(str(self))

    @property
    def game(self) -> str:
        return self._played.hand.state.game.key

    @property
    def players(self) -> tuple[str, ...]:
        return self._played.hand.state.setup.players

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        return self._played.hand.state.setup.stacks

    @property
    def big_blind(self) -> int:
        return self._played.hand.state.setup.rules.min_bet

    @property
    def holes(self) -> tuple[Cards, ...]:
        """At the end of the hand. A card that the history never shows prints as `??`."""
        return self._played.hand.holes

    @property
    def board(self) -> Cards:
        return self._played.hand.state.board

    @property
    def winnings(self) -> tuple[float, ...] | None:
        """Each seat's net as it was paid, after rake. None where the history stops short of the end."""
        return self._played.results if self._played.hand.state.over else None

    @property
    def hero(self) -> int | None:
        """The seat of the player whose history this is."""
        return self._played.origin.hero

    @property
    def site(self) -> str:
        return self._played.origin.site

    @property
    def number(self) -> str:
        """The site's own, or empty."""
        return self._played.origin.number

    @property
    def played_at(self) -> datetime | None:
        return self._played.origin.played_at

    @property
    def currency(self) -> str:
        return self._played.origin.currency

    @property
    def scale(self) -> int:
        """How many chips make one of the currency, or of the file's own unit."""
        return CENTS if self.currency else self._played.scale

    def decisions(self) -> Iterator[tuple[View, Action]]:
        """Each view as its seat had it, with any cards of its own that were shown later, and what the seat did."""
        hand = self._played.hand
        if hand.state.game.draws:
            return _decisions_with_draws(hand)
        turns = zip(self._played.turns.states or _turns(hand.state), hand.state.history, strict=True)
        return ((View(state, seat, hand.holes[seat]), action) for state, (_, seat, action) in turns)

    def view(self, seat: int) -> View:
        """What the seat knew at the end, as `review_hand` takes it."""
        return self._played.hand.view(whole("the seat", seat, 0, len(self.players) - 1))

    def phh(self) -> str:
        """The text of a .phh file, which reads back as an equal hand."""
        return write_played(self._played)

    def _facts(self) -> tuple[object, ...]:
        hand = self._played.hand
        return hand.state.setup, hand.events, self.winnings, self.site, self.number


Hands: TypeAlias = RecordedHand | World | Iterable[RecordedHand | World]


def passing(played: Played) -> Iterator[RecordedHand]:
    """The hand, which lets go of its turns once the reading moves on, so that a list of hands stays small."""
    yield (hand := RecordedHand(played))
    hand._played = played._replace(turns=Turns())


def _turns(end: State) -> Iterator[State]:
    """It stops at the last, since the showdown and the paying of the pots are slow."""
    state, left = State.start(as_dealt(end.setup)), len(end.history)
    for event in end.events:
        if isinstance(event, Act):
            yield state
            left -= 1
        if not left:
            return
        state = state.apply(event)


def _decisions_with_draws(end: Hand) -> Iterator[tuple[View, Action]]:
    """The cards change on the way, so the whole hand is played again."""
    hand = Hand.start(as_dealt(end.state.setup))
    for event in end.events:
        if hand.state.over:
            return
        if isinstance(event, Act):
            yield hand.view(event.seat), event.action
        hand = hand.apply(event)


def _as_played(hand: object) -> Played:
    if isinstance(hand, RecordedHand):
        return hand._played
    if not isinstance(hand, World):
        raise InvalidError(f"expected a hand from read_hands, or a World, not {quoted(hand)}")
    return Played(Hand(*astuple(hand.hand)), Origin())


def each_played(hands: Hands) -> Iterator[Played]:
    """From one hand or from many."""
    return map(_as_played, hands if isinstance(hands, Iterable) and not isinstance(hands, str) else [hands])
