"""What one seat knows. Bots, pages and exports are built from this, so they have no hidden card to leak."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from random import Random, getrandbits
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from sidepot.cards.card import UNKNOWN, Cards, write_cards
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules.action import Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealHole, Event
from sidepot.rules.full_state import FullState, Secrets, unmasked
from sidepot.rules.public import Public
from sidepot.rules.sampling import dealt_from_ranges, sample_hidden_cards
from sidepot.rules.state import State

if TYPE_CHECKING:
    from sidepot.cards.ranges import Range


class View(Public):
    """The public facts, and this seat's own cards."""

    __slots__ = ("_secrets", "hole")

    def __init__(self, state: State, seat: int, hole: Cards, secrets: Secrets = ()) -> None:
        Public.__init__(self, state, seat)
        self.hole = hole
        self._secrets = secrets

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (self.seat, self.state, self.events) == (
            other.seat,
            other.state,
            other.events,
        )

    def __hash__(self) -> int:
        return hash((self.seat, self.state))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}, {write_cards(self.hole)}: {headline(self.state)}>"

    @classmethod
    def of(cls, hand: FullState, seat: int) -> "View":
        hand.require_seat(seat)
        return cls(hand.state, seat, hand.holes[seat], hand.secrets[seat])

    @property
    def public(self) -> Public:
        return Public(self.state, self.seat)

    def sample(self, random: Random | None = None, ranges: Mapping[int, "Range | str"] | None = None) -> "World":
        """A whole hand that fits this view, with the hidden cards made up, to play on in a search.

        In hold'em, the seats in `ranges` get their cards from those.
        """
        random, events = Random(getrandbits(64)) if random is None else random, self.events
        if not hasattr(random, "shuffle"):
            raise InvalidError(
                f"the first argument is a random.Random, and `ranges` comes second: got {quoted(random)}"
            )
        if ranges is not None and ranges != {} and self.state.actor is not None:
            events = dealt_from_ranges(events, self.seat, self.state, ranges, random)
        return World(*sample_hidden_cards(self.state, events, self.hole, random))

    def require_legal(self, action: Action) -> None:
        """For the seat to act."""
        if action.answers != self.kind:
            raise IllegalError(self.legal.no_raise if self.kind != "bet" else "it is time to bet")
        if action.cards and len(set(action.cards) & set(self.hole)) < len(action.cards):
            raise IllegalError(f"a discard is some of the cards held, {write_cards(self.hole)}, each named once")
        self.state.round.require_legal(action, self.legal)

    @property
    def events(self) -> tuple[Event, ...]:
        """The hand so far, with the cards that this seat did not see as unknown."""
        return unmasked(self.state.events, {self.seat: self._secrets or self._implied_secrets()})

    def _implied_secrets(self) -> Secrets:
        """For a view that was made from a holding alone: deals that end in it, with any discards unknown."""
        cards = list(self.hole)
        secrets: list[DealHole | Act] = []
        for event in reversed(self.state.events):
            if isinstance(event, DealHole) and event.seat == self.seat:
                cards = [UNKNOWN] * (len(event.cards) - len(cards)) + cards
                secrets.append(DealHole(self.seat, tuple(cards[-len(event.cards) :])))
                del cards[-len(event.cards) :]
            elif isinstance(event, Act) and event.seat == self.seat and event.action.cards:
                secrets.append(event)
        return tuple(reversed(secrets))


class World(Struct, frozen=True):
    """A hand with all its cards, those to come too, to play on. Immutable.

    In one from `View.sample`, every card that the view didn't show is made up.
    """

    hand: FullState
    dealer: Dealer

    def __repr__(self) -> str:
        return f"<World: {headline(self.hand.state)}>"

    def __str__(self) -> str:
        return diagram(self.hand, self.winnings)

    def _repr_pretty_(self, notebook: Any, cycle: bool) -> None:
        notebook.text(str(self))

    @property
    def actor(self) -> int | None:
        return self.hand.state.actor

    @property
    def over(self) -> bool:
        return self.hand.state.over

    @property
    def winnings(self) -> tuple[int, ...]:
        """Each seat's chips, less what it had at the deal."""
        state = self.hand.state
        return tuple(now - start for now, start in zip(state.stacks, state.setup.stacks, strict=True))

    def view(self, seat: int) -> View:
        if not hasattr(seat, "__index__"):
            raise InvalidError(f"a seat is a number from 0 to {len(self.hand.holes) - 1}, not {quoted(seat)}")
        return View.of(self.hand, seat)

    def play(self, action: Action) -> "World":
        """The seat to act does this, and the dealer goes on to the next decision."""
        if not isinstance(action, Action):
            raise InvalidError(f"expected an Action, such as Action.call() or Action.raise_to(6), not {quoted(action)}")
        if self.actor is None:
            raise IllegalError(f"nobody has a decision to make: {self.hand.state.out_of_turn()}")
        view = self.view(self.actor)
        view.require_legal(action := action.with_cards(view.hole))
        return World(self.dealer.advance(self.hand.apply(Act(view.seat, action))), self.dealer)


def headline(state: State) -> str:
    """The game and where it stands, in one line."""
    boards = " and ".join([write_cards(board) for board in state.boards])
    street = f"{state.game.key}, {state.game.streets[state.street]} {boards}".strip()
    if state.over:
        return f"{street}, over"
    return f"{street}, pot {state.pot}" + (
        "" if state.actor is None else f", {state.setup.players[state.actor]} to act"
    )


def diagram(hand: FullState, winnings: Sequence[float]) -> str:
    """The headline, each seat's cards and chips, and each street's actions."""
    state, names = hand.state, hand.state.setup.players
    lines, width, digits = [headline(state)], max(map(len, names)), len(str(sum(state.setup.stacks)))
    for seat, name in enumerate(names):
        chips, bet = state.stacks[seat], state.round.bets[seat]
        note = "folded" if seat not in state.live else f"bet {bet}" if bet else ""
        if state.over:
            chips, note = state.setup.stacks[seat], f"{winnings[seat]:+}"
        lines.append(f"  {name:{width}}  {write_cards(hand.holes[seat])}  {chips:{digits}}  {note}".rstrip())
    for street, turns in groupby(state.history, key=lambda turn: turn[0]):
        actions = ", ".join([f"{names[seat]} {action}" for _, seat, action in turns])
        lines.append(f"{state.game.streets[street]}: {actions}")
    return "\n".join(lines)
