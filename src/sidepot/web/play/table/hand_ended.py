"""What happens when a hand ends: one event, to which apps subscribe from their `AppConfig`. `WriteOrder` lists them.

A listener is called before the action's transaction, and does its heavy work then. It gives back its writing, which is
done inside the transaction. So all that a hand leaves behind is stored with its last action, or none of it is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from operator import itemgetter
from typing import TypeAlias

from django.dispatch import Signal

from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import SeatedGame, StoredHand

# Sent with `user` and `place`, inside the transaction, for each person in a hand, when cards are shown after it.
cards_shown = Signal()


class WriteOrder(IntEnum):
    """The order of the writing, and so of the locks. The table's own row is locked before them all."""

    BANKROLL = auto()  # `play/bankroll/ranked.py` settles a ranked hand's chips and points
    NOTEPAD = auto()  # `study/notepad/keeping.py` keeps the hand as the person saw it, and adds to their statistics
    GRADING = auto()  # `study/review/grading.py` queues the coach's job for that entry
    BOTS_NOTES = auto()  # `play/notes/notebooks.py` adds what the bots have learned of the person


@dataclass
class HandEnded:
    user: User
    place: SeatedGame
    entry_id: int | None = None  # in the person's notepad, once `WriteOrder.NOTEPAD` has written it

    @property
    def dealt_in(self) -> bool:
        return self.place.chair in self.place.sitting.table.chairs

    @property
    def loaded(self) -> bool:
        """The hand came from a save, or was played on from a spot, so its cards may have been known."""
        return self.place.sitting.table.number == self.place.loaded_hand


Writing: TypeAlias = Callable[[], None]
# None says that it has nothing to write. A writing may never be called: another tab may have acted first.
Listener: TypeAlias = Callable[[HandEnded], Writing | None]

_listeners: list[tuple[WriteOrder, Listener]] = []


def subscribe(step: WriteOrder, listener: Listener) -> None:
    _listeners.append((step, listener))
    _listeners.sort(key=itemgetter(0))


def announce(user: User, place: SeatedGame) -> list[Writing]:
    """Gives what the transaction must write, in order: the table's own copy of the hand, and then each listener's."""
    return [StoredHand.of(place.table_id, place.sitting).save, *tell_listeners(user, place)]


def tell_listeners(user: User, place: SeatedGame) -> list[Writing]:
    ended = HandEnded(user, place)
    return [writing for _, listener in _listeners if (writing := listener(ended))]


def tell_of_shown_cards(user: User, place: SeatedGame) -> list[Writing]:
    def write() -> None:
        cards_shown.send(None, user=user, place=place)

    return [write]
