"""Reading and writing notes. They grow only by a finished hand: a table's copy of them is never written back."""

from dataclasses import dataclass
from typing import Any

from sidepot.bots import BOTS
from sidepot.bots.observer import Observer
from sidepot.errors import InvalidError
from sidepot.play import Sitting
from sidepot.web.people.accounts.models import User
from sidepot.web.play.notes.models import Notebook
from sidepot.web.play.table.hand_ended import HandEnded, Writing


@dataclass(frozen=True)
class Opinion:
    """What one bot makes of a person."""

    bot: str
    title: str
    hands: int
    impressions: dict[str, list[str]]  # sentences, by heading


def observers() -> dict[str, type[Observer]]:
    return {name: bot for name, bot in BOTS.items() if issubclass(bot, Observer)}


def reputation(user: User, *, ranked: bool, **_: object) -> dict[str, Any]:
    books = Notebook.objects.filter(user=user.pk, ranked=ranked).values_list("bot", "format", "notes")
    return {bot: _readable(bot, format, notes) for bot, format, notes in books}


def opinions(user: User, *, ranked: bool) -> list[Opinion]:
    books = {book.bot: book for book in Notebook.objects.filter(user=user, ranked=ranked)}
    return [
        Opinion(name, bot.title, books[name].hands, bot.impressions(notes))
        for name, bot in observers().items()
        if name in books and (notes := _readable(name, books[name].format, books[name].notes)) is not None
    ]


def reset_practice(user: User) -> None:
    Notebook.objects.filter(user=user, ranked=False).delete()


def on_hand_ended(ended: HandEnded) -> Writing | None:
    place = ended.place
    # At a shared table no bot may think within a request. What it learns there stays with that table.
    if ended.loaded or place.shared:
        return None
    return NoteTaking(ended.user, place.sitting, place.chair, ranked=place.ranked).write


class NoteTaking:
    """What a hand teaches, once it is over. Make it before the table's transaction, and `write` it inside."""

    def __init__(self, user: User, sitting: Sitting, chair: int, *, ranked: bool) -> None:
        self._user, self._sitting, self._chair, self._ranked = user, sitting, chair, ranked
        self._witnesses = sitting.witnesses(chair)
        self._before = reputation(user, ranked=ranked) if self._witnesses else {}
        self._after = {bot: self._learn(bot, self._before.get(bot)) for bot in self._witnesses}

    def write(self) -> None:
        for bot in sorted(self._after):  # one order of locks
            book, _ = Notebook.objects.select_for_update().get_or_create(user=self._user, ranked=self._ranked, bot=bot)
            notes = _readable(bot, book.format, book.notes)
            # Another table, or a reset, may have come between.
            book.notes = self._after[bot] if notes == self._before.get(bot) else self._learn(bot, notes)
            book.format, book.hands = Notebook.FORMAT, 1 if notes is None else book.hands + 1
            book.save()

    def _learn(self, bot: str, notes: Any) -> Any:
        return self._sitting.notes_after(self._chair, self._witnesses[bot], notes)


def _readable(name: str, format: int, notes: Any) -> Any:
    """None for notes that their bot can't read, so that it starts again and the person can still play."""
    if notes is None or format != Notebook.FORMAT or (bot := observers().get(name)) is None:
        return None
    try:
        bot.check_notes(notes)
    except InvalidError:
        return None
    return notes
