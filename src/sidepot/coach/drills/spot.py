"""A decision as one seat meets it. A spot ends there, so it holds no hidden card and nothing that came later."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import permutations
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sidepot.bots import BOTS, Bot
from sidepot.cards.card import DECK, UNKNOWN, Cards, write_cards
from sidepot.coach.turns import as_dealt, known_events
from sidepot.errors import IllegalError
from sidepot.history.phh.codec import read_hand, write_hand
from sidepot.rules import Act, Action, Event, Hand, Muck, View


class SpotOpponent(Struct, frozen=True):
    """A bot as it was at the deal."""

    bot: str
    memory: Any = None

    def wake(self) -> Bot | None:
        """None for a bot that this room no longer has, or that can't be asked for its odds."""
        if self.bot not in BOTS or not BOTS[self.bot].pure:
            return None
        bot = BOTS[self.bot]()
        if self.memory is not None:
            bot.memory = deepcopy(self.memory)
        return bot


class DrillSpot(Struct, frozen=True):
    phh: str
    rivals: tuple[SpotOpponent | None, ...]  # by seat: None for the player's own, and for a stranger's
    version: int = 1

    @classmethod
    def of(cls, view: View, opponents: Sequence[Bot | None], event: int | None = None) -> "DrillSpot":
        """The view's decision now, or the one that it had after this many events."""
        hand = Hand.start(as_dealt(view.state.setup), known_events(view)[:event])
        if hand.state.actor != view.seat:
            raise IllegalError("you had no decision to make there")
        rivals = tuple(SpotOpponent(bot.name, bot.memory) if bot else None for bot in opponents)
        return cls(write_hand(hand.view(view.seat)), rivals)

    def view(self) -> View:
        return read_hand(self.phh).replay().view_to_act()

    def opponents(self) -> list[Bot | None]:
        return [rival.wake() if rival else None for rival in self.rivals]

    def with_suits(self, suits: Sequence[int]) -> "DrillSpot":
        """The same decision, with each suit renamed."""
        view = self.view()
        hand = Hand.start(view.state.setup, [_repainted(event, suits) for event in view.events])
        return replace(self, phh=write_hand(hand.view(view.seat)))


def other_suits(random: Random) -> Sequence[int]:
    """No suit is left as it was."""
    return random.choice([order for order in permutations(range(4)) if all(order[at] != at for at in range(4))])


def move_with_suits(action: Action, hole: Cards, suits: Sequence[int]) -> Action:
    """A discard comes back as a mask over the renamed hand."""
    if not action.mask:
        return action
    return Action.discard(_painted(action.with_cards(hole).cards, suits)).with_mask(_painted(hole, suits))


def _painted(cards: Cards, suits: Sequence[int]) -> Cards:
    return tuple(card if card == UNKNOWN else DECK[suits[card.suit] * 13 + card.rank] for card in cards)


def _repainted(event: Event, suits: Sequence[int]) -> Event:
    if isinstance(event, Act):
        thrown = _painted(event.action.cards, suits)
        return Act(event.seat, Action.discard(write_cards(thrown))) if thrown else event
    return event if isinstance(event, Muck) else replace(event, cards=_painted(event.cards, suits))
