"""A hand from a file of any format, once the rules have played it."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, write_cards
from sidepot.history.origin import Origin
from sidepot.history.standing import STANDING_FIELDS
from sidepot.rules import GAMES, DealHole, Hand, Rules, Setup, State
from sidepot.rules.betting import replaced
from sidepot.rules.positions import seat_positions
from sidepot.rules.setup import Chips

Amount = TypeVar("Amount", int, float)


@dataclass(frozen=True, slots=True)
class Turns:
    """The state before each action, where a reader met them as the players did. They only spare a second replay."""

    states: Sequence[State] = field(default=(), compare=False, repr=False)


class Played(NamedTuple):
    hand: Hand
    origin: Origin
    recorded_stacks: Sequence[float] | None = None  # the file's own finishing stacks, where they differ
    uncapped: Chips = ()  # the whole starting stacks, at a table where only part of a stack can be lost
    scale: int = 1  # how many chips make the file's unit, where its amounts have fractions
    user_fields: Mapping[str, Any] = {}  # as in `phh.record.Record`
    details: Mapping[str, Any] = {}
    unknown_stacks: tuple[int, ...] = ()
    turns: Turns = Turns()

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

    @property
    def results(self) -> tuple[float, ...]:
        """What each seat of a finished hand won or lost, as the site paid it: after rake, and with any cash-out."""
        state = self.hand.state
        ends: Sequence[float] = self.recorded_stacks or state.stacks
        return tuple([end - start for end, start in zip(ends, state.setup.stacks, strict=True)])

    @property
    def is_bomb_pot(self) -> bool:
        """It is marked as one, and has nothing but antes and checks before the flop."""
        state = self.hand.state
        if not self.origin.bomb_pot or not state.board or any(state.setup.blinds + state.setup.posts):
            return False
        return all(action.kind == "call" for street, _, action in state.history if not street)

    @property
    def positions(self) -> tuple[str, ...]:
        """By seat, as `seat_positions`."""
        return _positions(self.hand.state.setup.blinds)

    @property
    def stakes(self) -> tuple[int, int]:
        """The table's small and big blind."""
        setup = self.hand.state.setup
        big = setup.rules.min_bet
        posted = [blind for blind in setup.blinds if blind]
        return self.origin.small_blind or (min(*posted, big) if len(posted) > 1 else big // 2), big

    @property
    def rake(self) -> int:
        """Without jackpot drops and the like."""
        return self.hand.state.setup.rake - self.origin.drops

    @property
    def table_size(self) -> int:
        return self.origin.table_size or len(self.hand.holes)

    def whole(self, stacks: Sequence[Amount]) -> list[Amount]:
        """Stacks of the hand, with the chips that a cap kept out of it."""
        capped = self.hand.state.setup.stacks
        return [stack + (self.uncapped or capped)[seat] - capped[seat] for seat, stack in enumerate(stacks)]

    def with_prizes(self, prizes: Sequence[float]) -> "Played":
        """The same hand, played for these prizes."""
        hand = replace(self.hand, state=state_with_prizes(self.hand.state, prizes))
        user_fields = {name: value for name, value in self.user_fields.items() if name not in STANDING_FIELDS}
        return self._replace(hand=hand, user_fields=user_fields, turns=Turns())

    def as_player(self, name: str) -> "Played":
        """Where the file has no hero, the player of this name becomes it, and knows any cards they showed."""
        setup = self.hand.state.setup
        seats = [seat for seat, player in enumerate(setup.players) if player.casefold() == name.strip().casefold()]
        if self.origin.hero is not None or not seats:
            return self
        hand, seat = self.hand, setup.players.index(name) if name in setup.players else seats[0]
        dealt = DealHole(seat, hand.holes[seat])
        if not setup.rules.game.draws and UNKNOWN not in dealt.cards and hand.secrets[seat] not in ((), (dealt,)):
            hand = replace(hand, secrets=replaced(hand.secrets, seat, (dealt,)))
        return self._replace(hand=hand, origin=replace(self.origin, hero=seat))


def state_with_prizes(state: State, prizes: Sequence[float]) -> State:
    return replace(state, setup=dataclasses.replace(state.setup, prizes=tuple(prizes)))


@lru_cache(maxsize=256)
def _positions(blinds: Chips) -> tuple[str, ...]:
    """They follow from the blinds alone, which most hands of a file share."""
    seats, rules = len(blinds), Rules.usual(GAMES["nlhe"], 2)
    return tuple(seat_positions(Setup(rules, (1,) * seats, blinds, (0,) * seats, ("",) * seats)))
