"""A hand as a file tells it, and its replay through the rules."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN
from sidepot.history.origin import Origin
from sidepot.history.payout import collected, differs, pots_only, raked_to
from sidepot.history.phh.actions import play_actions
from sidepot.history.played import Played, Turns
from sidepot.rules import DealHole, Event, Hand, Setup, State
from sidepot.rules.setup import Chips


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
        hand, turns = self._play()
        (hand, winnings), origin = self._raked(hand), self.origin
        if origin.hero is None:
            seen = [seat for seat, own in enumerate(hand.secrets) if own and _is_face_up(own[0])]
            origin = replace(origin, hero=seen[0]) if len(seen) == 1 else origin
        recorded = self._recorded_stacks(hand.state, winnings) if hand.state.over else None
        kept = (self.uncapped, self.scale, self.user_fields, self.details, self.unknown_stacks)
        return Played(hand, origin, recorded, *kept, turns)

    def replay(self) -> Hand:
        """Plays every action as written. No check or fold is added to repair a hand, and it may stop unfinished."""
        return self._raked(self._play()[0])[0]

    def _play(self) -> tuple[Hand, Turns]:
        return play_actions(self.setup, self.actions, self.scale, self.open_cap, self._paid)

    def _raked(self, hand: Hand) -> tuple[Hand, Sequence[float] | None]:
        """The hand, and its winnings where they tell what was taken from the pots."""
        if not self.winnings or not hand.state.over:
            return hand, None
        results = [end - start for end, start in zip(hand.state.stacks, self.setup.stacks, strict=True)]
        winnings = self.winnings
        if min(winnings) < 0:  # some programs write each player's net result instead
            pots = zip(winnings, results, collected(hand.state), strict=True)
            winnings = [said - result + won for said, result, won in pots]
        if not self.open_rake:
            return hand, winnings
        if [max(result, 0) for result in results] == list(winnings):  # and others only the profits
            return hand, None
        winnings = pots_only(winnings, hand)
        return raked_to(hand, winnings), winnings

    def _paid(self) -> list[int]:
        if self.winnings:
            return [seat for seat, chips in enumerate(self.winnings) if chips > 0]
        return [seat for seat, end in enumerate(self.finishing_stacks or ()) if self.setup.stacks[seat] < end < inf]

    def _recorded_stacks(self, state: State, winnings: Sequence[float] | None) -> Sequence[float] | None:
        """By `finishing_stacks`, or else by `winnings`, where that is not what the rules give."""
        if not winnings and tuple(self.finishing_stacks or state.stacks) == state.stacks:
            return None
        stacks: list[float] = [*state.stacks]
        if winnings:
            stacks = [stack - won + said for stack, won, said in zip(stacks, collected(state), winnings, strict=True)]
        for seat, stack in enumerate(self.finishing_stacks or ()):
            if stack < inf and seat not in self.unknown_stacks:
                stacks[seat] = stack
        return stacks if differs(stacks, state.stacks) else None


def _is_face_up(event: Event) -> bool:
    return isinstance(event, DealHole) and UNKNOWN not in event.cards
