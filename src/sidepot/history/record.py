"""A hand as a file tells it, and its replay through the rules."""

from collections.abc import Mapping, Sequence
from datetime import UTC
from hashlib import sha256
from math import inf
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, write_cards
from sidepot.history.origin import Origin
from sidepot.history.payout import collected, differs, pots_only, raked_to
from sidepot.history.phh.actions import play_actions
from sidepot.rules import DealHole, Event, Hand, Setup, State
from sidepot.rules.setup import Chips

Amount = TypeVar("Amount", int, float)


class Played(NamedTuple):
    """A hand from a file, after the rules have played it."""

    hand: Hand
    origin: Origin
    recorded_stacks: Sequence[float] | None = None  # the file's own finishing stacks, where they differ
    uncapped: Chips = ()  # the whole starting stacks, at a table where only part of a stack can be lost
    scale: int = 1  # how many chips make the file's unit, where its amounts have fractions
    user_fields: Mapping[str, Any] = {}  # as in its record
    details: Mapping[str, Any] = {}
    unknown_stacks: tuple[int, ...] = ()

    @property
    def fingerprint(self) -> str:
        """The same in either format, and whoever is the hero. Notepads store it, so it must never change."""
        origin, state = self.origin, self.hand.state
        if origin.kept_as:
            return origin.kept_as
        actions = [(seat, action.kind, action.to) for _, seat, action in state.history]
        cards = [write_cards(sorted(cards)) for cards in (*self.hand.holes, *state.boards)]
        when = (clock := origin.clock) and clock.replace(tzinfo=UTC).isoformat()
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
    scale: int = 1
    user_fields: Mapping[str, Any] = {}  # such as `_note`, but none that the setup or the origin holds
    details: Mapping[str, Any] = {}  # the standard's other fields that describe a hand, such as `author`
    unknown_stacks: tuple[int, ...] = ()  # seats whose stack is `inf`, and is played as the largest there can be
    winnings: Sequence[float] | None = None  # what the file says each seat collected, after rake
    open_cap: bool = False  # no cap on raises is stated, so the usual one gives way to the hand
    open_rake: bool = False  # no rake is stated, so it is what the winnings leave of the pots

    def played(self) -> Played:
        """Where no hero is named, and only one player's cards are dealt face up, the history is that player's."""
        (hand, winnings), origin = self._replay(), self.origin
        if origin.hero is None:
            seen = [seat for seat, own in enumerate(hand.secrets) if own and _is_face_up(own[0])]
            origin = replace(origin, hero=seen[0]) if len(seen) == 1 else origin
        recorded = self._recorded_stacks(hand.state, winnings) if hand.state.over else None
        kept = (self.uncapped, self.scale, self.user_fields, self.details, self.unknown_stacks)
        return Played(hand, origin, recorded, *kept)

    def replay(self) -> Hand:
        """Plays every action as written. No check or fold is added to repair a hand, and it may stop unfinished."""
        return self._replay()[0]

    def _replay(self) -> tuple[Hand, Sequence[float] | None]:
        """The hand, and its winnings where they tell what was taken from the pots."""
        hand = play_actions(self.setup, self.actions, self.scale, self.open_cap, self._paid())
        if not self.winnings or not hand.state.over:
            return hand, None
        if not self.open_rake:
            return hand, self.winnings
        profits = [max(end - start, 0) for end, start in zip(hand.state.stacks, self.setup.stacks, strict=True)]
        if profits == list(self.winnings):  # some programs write these instead
            return hand, None
        winnings = pots_only(self.winnings, hand)
        return raked_to(hand, winnings), winnings

    def _paid(self) -> list[int]:
        if self.winnings:
            return [seat for seat, chips in enumerate(self.winnings) if chips]
        return [seat for seat, end in enumerate(self.finishing_stacks or ()) if self.setup.stacks[seat] < end < inf]

    def _recorded_stacks(self, state: State, winnings: Sequence[float] | None) -> Sequence[float] | None:
        """By `finishing_stacks`, or else by `winnings`, where that is not what the rules give."""
        stacks: list[float] = [*state.stacks]
        if winnings:
            stacks = [stack - won + said for stack, won, said in zip(stacks, collected(state), winnings, strict=True)]
        for seat, stack in enumerate(self.finishing_stacks or ()):
            if stack < inf and seat not in self.unknown_stacks:
                stacks[seat] = stack
        return stacks if differs(stacks, state.stacks) else None


def _is_face_up(event: Event) -> bool:
    return isinstance(event, DealHole) and UNKNOWN not in event.cards
