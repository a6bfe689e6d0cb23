"""A person's own words on hands and opponents."""

from django import forms
from django.http import Http404

from sidepot.errors import InvalidError
from sidepot.web.accounts.models import User
from sidepot.web.notepad.models import LONGEST_NOTE, Entry, RivalNote, Tally
from sidepot.web.notepad.rivals import Rival


def note_hand(entry: Entry, text: str) -> None:
    entry.note = _clean(text)
    Entry.objects.filter(pk=entry.pk).update(note=entry.note)


def note_rival(user: User, rival: Rival, text: str) -> None:
    """An empty note is removed."""
    if text := _clean(text):
        RivalNote.objects.update_or_create(user=user, rival=rival.key, defaults={"name": rival.name, "text": text})
    else:
        RivalNote.objects.filter(user=user, rival=rival.key).delete()


def on_rivals(user: User, keys: list[str]) -> dict[str, str]:
    return dict(RivalNote.objects.filter(user=user, rival__in=keys).values_list("rival", "text"))


def known_rival(user: User, key: str) -> Rival:
    """Any bot of the room, or anyone in the person's hands."""
    if bot := Rival.bots().get(key):
        return bot
    if tally := Tally.objects.filter(user=user, topic=Tally.Topic.RIVAL, key=key).first():
        return Rival(key, tally.name)
    raise Http404


def _clean(text: str) -> str:
    field = forms.CharField(required=False, max_length=LONGEST_NOTE)
    try:
        return str(field.clean(text.replace("\r\n", "\n").encode(errors="replace").decode()))
    except forms.ValidationError:
        raise InvalidError(f"a note is text of at most {LONGEST_NOTE:,} characters") from None
