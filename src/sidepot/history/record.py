"""A hand as a file tells it, and its replay through the rules."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from math import inf
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, write_cards
from sidepot.errors import IllegalError, SidepotError, quoted
from sidepot.history.notation import read_event
from sidepot.history.origin import Origin
from sidepot.rules import Act, Action, DealHole, Event, Hand, Setup, State
from sidepot.rules.setup import Chips

Amount = TypeVar("Amount", int, float)


class ActionError(SidepotError):
    """One action of a hand is at fault. `number` counts from 1."""

    def __init__(self, number: int, action: str, rule: str) -> None:
        super().__init__(f"action {number} {quoted(action.strip())}: {rule}")
        self.number = number


class Played(NamedTuple):
    """A hand from a file, after the rules have played it."""

    hand: Hand
    origin: Origin
    recorded_stacks: Sequence[float] | None = None  # the file's own finishing stacks, where they differ
    uncapped: Chips = ()  # the whole starting stacks, at a table where only part of a stack can be lost
    scaled: bool = False  # the file's amounts have fractions, and a chip is a hundredth of its unit
    user_fields: Mapping[str, Any] = {}  # as in its record

    @property
    def fingerprint(self) -> str:
        """The same in either format, and whoever is the hero. Notepads store it, so it must never change."""
        origin, state = self.origin, self.hand.state
        if origin.kept_as:
            return origin.kept_as
        actions = [(seat, action.kind, action.to) for _, seat, action in state.history]
        cards = [write_cards(sorted(cards)) for cards in (*self.hand.holes, *state.boards)]
        when = origin.played_at and origin.played_at.replace(microsecond=0).isoformat()
        setup = state.setup
        facts = (origin.site, origin.number, when, state.game.key, setup.players, setup.stacks, setup.blinds)
        return sha256(ascii((facts, actions, cards)).encode()).hexdigest()[:32]

    def whole(self, stacks: Sequence[Amount]) -> list[Amount]:
        """Stacks of the hand, with the chips that a cap kept out of it."""
        capped = self.hand.state.setup.stacks
        return [stack + (self.uncapped or capped)[seat] - capped[seat] for seat, stack in enumerate(stacks)]

    def as_player(self, name: str) -> "Played":
        """Where the file has no hero, the player of this name becomes it, and knows any cards they showed."""
        setup = self.hand.state.setup
        seats = [seat for seat, player in enumerate(setup.players) if player.casefold() == name.strip().casefold()]
        if self.origin.hero is not None or not seats:
            return self
        hand, seat = self.hand, setup.players.index(name) if name in setup.players else seats[0]
        dealt = DealHole(seat, hand.holes[seat])
        if not setup.rules.game.draws and UNKNOWN not in dealt.cards and hand.secrets[seat] not in ((), (dealt,)):
            hand = Hand.start(setup, [dealt if event in hand.secrets[seat] else event for event in hand.events])
        return self._replace(hand=hand, origin=replace(self.origin, hero=seat))


class Record(NamedTuple):
    setup: Setup
    actions: Sequence[str]
    finishing_stacks: Sequence[float] | None = None  # what the file claims
    origin: Origin = Origin()
    uncapped: Chips = ()
    scaled: bool = False
    user_fields: Mapping[str, Any] = {}  # such as `_note`, but none that the setup or the origin holds

    def played(self) -> Played:
        """Where no hero is named, and only one player's cards are dealt face up, the history is that player's."""
        hand, origin = self.replay(), self.origin
        if origin.hero is None:
            seen = [seat for seat, own in enumerate(hand.secrets) if own and _is_face_up(own[0])]
            origin = replace(origin, hero=seen[0]) if len(seen) == 1 else origin
        differs = self.disagrees_with(hand.state) and all(abs(stack) < inf for stack in self.finishing_stacks or ())
        recorded = self.finishing_stacks if differs else None
        return Played(hand, origin, recorded, self.uncapped, self.scaled, self.user_fields)

    def replay(self) -> Hand:
        """Plays every action as written. Nothing is added to repair a hand, and it may stop unfinished."""
        hand = Hand.start(self.setup)
        for number, action in enumerate(self.actions, 1):
            try:
                event = read_event(action, self.scaled)
                remark = action.lstrip().startswith("#") and not self.setup.rules.faces
                if event and not remark and not _is_idle_check(hand.state, event):
                    hand = hand.apply(event)
            except SidepotError as error:
                counted = self.scaled and isinstance(error, IllegalError) and "cbr" in action.lower()
                raise ActionError(number, action, f"{error}{' (counting in cents)' * counted}") from None
        return hand

    def disagrees_with(self, state: State) -> bool:
        """By a whole chip or more: some files split an odd chip in halves."""
        if self.finishing_stacks is None or not state.over:
            return False
        return any(
            1 <= abs(claimed - stack) < inf for claimed, stack in zip(self.finishing_stacks, state.stacks, strict=True)
        )


def _is_face_up(event: Event) -> bool:
    return isinstance(event, DealHole) and UNKNOWN not in event.cards


def _is_idle_check(state: State, event: Event) -> bool:
    """Some programs give a turn to the last player with chips, who has nothing to call and nobody to bet at."""
    if state.actor is not None or not isinstance(event, Act) or event.action != Action.call():
        return False
    return (
        event.seat in state.to_show
        and state.stacks[event.seat] > 0
        and state.round.faced[event.seat] is None
        and isinstance(state.events[-1], Act)
    )
