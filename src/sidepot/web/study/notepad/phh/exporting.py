"""Kept hands as PHH files, from which an import brings back all that was kept, and as PokerStars text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from sidepot.errors import InvalidError
from sidepot.history.phh.user_fields import write_user_fields
from sidepot.history.sites.pokerstars.writing import write_pokerstars
from sidepot.web.core.downloads import rows_by_id
from sidepot.web.study.notepad.models import Entry, RivalNote
from sidepot.web.study.notepad.phh.annotations import Annotations


def as_phh(entry: Entry, on_rivals: Sequence[RivalNote] = ()) -> str:
    notes = tuple((note.rival, note.name, note.text) for note in on_rivals)
    return entry.phh + write_user_fields(replace(Annotations.of(entry), opponent_notes=notes).user_fields())


def as_phhs(user_id: int, ids: Sequence[int]) -> Iterator[str]:
    """A hand at a time. The notes on opponents are shared out among the hands, so that none grows too long to read."""
    notes = _on_rivals_in(user_id, ids)
    for nth, entry in enumerate(
        rows_by_id(Entry.objects.select_related("lineup", "grades").defer("lineup__packed"), ids)
    ):
        yield f"[{nth + 1}]\n{as_phh(entry, notes[nth :: len(ids)])}\n"


def as_pokerstars(ids: Sequence[int]) -> Iterator[str]:
    """A hand of a game that the format lacks is left out."""
    for entry in rows_by_id(Entry.objects.only("phh", "played"), ids):
        played = entry.as_played()
        dated = replace(played.origin, played_at=played.origin.played_at or entry.played)
        with suppress(InvalidError):
            yield write_pokerstars(played._replace(origin=dated))


def _on_rivals_in(user_id: int, ids: Sequence[int]) -> list[RivalNote]:
    """With the whole notepad go all of them, whether or not those opponents are in any hand."""
    notes, own = list(RivalNote.objects.filter(user_id=user_id).order_by("id")), Entry.objects.filter(user_id=user_id)
    if not notes or own.count() == len(ids):
        return notes
    met = {key for entry in rows_by_id(Entry.objects.only("rivals"), ids) for key in entry.rivals.split()}
    return [note for note in notes if note.rival in met]
