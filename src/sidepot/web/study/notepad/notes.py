"""A person's own words on hands and opponents. None is lost when two tabs, files or accounts have each their own."""

from typing import Any, NamedTuple

from django.db import transaction
from django.http import Http404

from sidepot.errors import InvalidError
from sidepot.web.people.accounts.models import User
from sidepot.web.study.notepad.models import LONGEST_NOTE, Entry, RivalNote, StatTally
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.sums import lock

CLASH = "This note was also changed somewhere else. Both texts are kept: delete what you don’t want."

_LONGEST_JOINED = 5 * LONGEST_NOTE


class Saved(NamedTuple):
    text: str
    clashed: bool = False  # it had changed since the writer read it, and holds both texts


def note_hand(entry: Entry, text: str, was: str | None = None) -> Saved:
    """`was` is the note that the writer started from. Without it, the text replaces whatever is there."""
    row = Entry.objects.filter(pk=entry.pk)
    with transaction.atomic():
        lock(entry.user_id)
        if (stored := row.values_list("note", flat=True).first()) is None:
            raise Http404("you have no such hand")
        saved = _edited(stored, text, was)
        row.update(note=saved.text)
    entry.note = saved.text
    return saved


def note_rival(user: User, rival: Rival, text: str, was: str | None = None) -> Saved:
    """As `note_hand`. An empty note is removed."""
    subject: dict[str, Any] = {"user": user, "rival": rival.key}
    with transaction.atomic():
        lock(user.pk)
        saved = _edited(on_rivals(user, [rival.key]).get(rival.key, ""), text, was)
        if saved.text:
            RivalNote.objects.update_or_create(**subject, defaults={"name": rival.name, "text": saved.text})
        else:
            RivalNote.objects.filter(**subject).delete()
    return saved


def add_on_rival(user: User, rival: Rival, text: str) -> None:
    """Under `lock`. It is joined to any note that is there."""
    note, _ = RivalNote.objects.get_or_create(user=user, rival=rival.key, defaults={"name": rival.name})
    note.text = joined(note.text, text)
    note.save()


def on_rivals(user: User, keys: list[str]) -> dict[str, str]:
    return dict(RivalNote.objects.filter(user=user, rival__in=keys).values_list("rival", "text"))


def known_rival(user: User, key: str) -> Rival:
    """Any bot of the room, or anyone in the person's hands or notes."""
    if bot := Rival.bots().get(key):
        return bot
    met = StatTally.objects.filter(user=user, topic=StatTally.Topic.RIVAL, key=key).first()
    if known := met or RivalNote.objects.filter(user=user, rival=key).first():
        return Rival(key, known.name)
    raise Http404


def joined(first: str, second: str) -> str:
    """Every line of both. One that the other text has too, or carries on, is not repeated."""
    if not first or not second:
        return first or second
    lines = first.split("\n")
    more = [line for line in second.split("\n") if not any(kept.startswith(line) for kept in lines)]
    lines = [line for line in lines if not line or not any(new.startswith(line) for new in more)]
    return "\n".join(lines + more).strip()


def tidy(text: str) -> str:
    """As it is stored, with a browser's line ends and only what every database can hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").encode(errors="replace").decode().strip()


def _edited(stored: str, typed: str, was: str | None) -> Saved:
    text = tidy(typed)
    if "\0" in typed or len(text) > max(LONGEST_NOTE, len(stored)):  # two notes that were joined may be longer
        raise InvalidError(f"a note is text of at most {LONGEST_NOTE:,} characters")
    if was is None or tidy(was) == stored:
        return Saved(text)
    both = joined(stored, text)
    if len(both) > max(_LONGEST_JOINED, len(stored)):
        raise InvalidError("this note was also changed somewhere else, and the two are too long to join")
    return Saved(both, clashed=both != text)
