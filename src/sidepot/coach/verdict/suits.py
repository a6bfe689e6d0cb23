"""A decision with its suits in a standard order, so that a search's samples don't depend on what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from msgspec.structs import replace

from sidepot.bots import Bot
from sidepot.bots.character import Character
from sidepot.cards.card import DECK, SUIT_SYMBOLS, UNKNOWN, Cards, high_to_low
from sidepot.coach.turns import known_events
from sidepot.rules import Act, Action, Event, Hand, View
from sidepot.rules.events import Muck


@dataclass(frozen=True)
class StandardSuits:
    real: View
    view: View
    order: tuple[int, ...]  # the standard name of each real suit

    @classmethod
    def of(cls, view: View, opponents: Sequence[Bot | None]) -> "StandardSuits":
        if not all(bot is None or isinstance(bot, Character) for bot in opponents):
            return cls(view, view, (0, 1, 2, 3))  # a user's bot may care for the names
        events = known_events(view)
        groups = [cards for event in events if (cards := _cards_of(event))]
        order = min(permutations(range(4)), key=lambda order: [_renamed(cards, order) for cards in groups])
        renamed = [_renamed_event(event, order) for event in events]
        return cls(view, Hand.start(view.state.setup, renamed).view(view.seat), order)

    def standard(self, action: Action) -> Action:
        return _renamed_action(action, self.real, self.view, self.order)

    def back(self, action: Action) -> Action:
        return _renamed_action(action, self.view, self.real, tuple(map(self.order.index, range(4))))

    def words(self, text: str) -> str:
        return text.translate({ord(SUIT_SYMBOLS[new]): SUIT_SYMBOLS[old] for old, new in enumerate(self.order)})


def _cards_of(event: Event) -> Cards:
    return () if isinstance(event, Muck) else event.action.cards if isinstance(event, Act) else event.cards


def _renamed(cards: Cards, order: Sequence[int]) -> Cards:
    known = [DECK[order[card // 13] * 13 + card % 13] for card in cards if card != UNKNOWN]
    return high_to_low(known) + (UNKNOWN,) * (len(cards) - len(known))


def _renamed_event(event: Event, order: Sequence[int]) -> Event:
    if not (cards := _renamed(_cards_of(event), order)):
        return event
    return Act(event.seat, Action("discard", cards=cards)) if isinstance(event, Act) else replace(event, cards=cards)


def _renamed_action(action: Action, before: View, after: View, order: Sequence[int]) -> Action:
    if not action.mask:
        return action
    return Action("discard", cards=_renamed(action.with_cards(before.hole).cards, order)).with_mask(after.hole)
