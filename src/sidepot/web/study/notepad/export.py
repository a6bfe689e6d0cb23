from typing import Any

import msgspec

from sidepot.web.core.downloads import rows_by_id, values_in, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.models import BotRecord, Entry, RivalNote, Source, StatTally
from sidepot.web.study.notepad.phh.removing import Removal
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.sums import BATCH, Sums, lock

_SHOWN = ("id", "source", "table_id", "number", "game", "played", "currency", "seat", "won_bb", "deserved_bb")


def export(user: User) -> dict[str, Any]:
    """Without the bots' memories, which are theirs and may tell of cards that the person never saw."""
    ids = list(Entry.objects.filter(user=user).order_by("played", "id").values_list("id", flat=True))
    tallies = StatTally.objects.filter(user=user).order_by("topic", "key", "game", "source")
    records = BotRecord.objects.filter(user=user).order_by("id")
    return {
        "hands": map(_hand, rows_by_id(Entry.objects.select_related("grades"), ids)),
        "notes_on_opponents": values_in(RivalNote.objects.filter(user=user).order_by("id"), "rival", "name", "text"),
        "statistics": values_in(tallies, "topic", "key", "name", "game", "source", "sums"),
        "records": values_in(records, "rival", "game", "source", "heads_up", "hands", "won", "squares"),
    }


def _hand(entry: Entry) -> dict[str, Any]:
    grades = getattr(entry, "grades", None)
    decisions = msgspec.json.decode(grades.as_json()) if grades else None
    return values_of(entry, *_SHOWN, "counted", "loss_bb", "note", "phh") | {"decisions": decisions}


def adopt(guest: User, user: User) -> None:
    """A hand that both have is kept once, and where both have a note the two are joined."""
    lock(guest.pk)
    lock(user.pk)
    _drop_twins(guest, user)
    Entry.objects.filter(user=guest).update(user=user)
    sums = Sums()
    for tally in StatTally.objects.filter(user=guest):
        sums.add_tally(tally)
    for record in BotRecord.objects.filter(user=guest):
        sums.add_record(record)
    sums.write(user.pk)
    for note in RivalNote.objects.filter(user=guest):
        notes.add_on_rival(user, Rival(note.rival, note.name), note.text)


def _drop_twins(guest: User, user: User) -> None:
    own = Entry.objects.filter(user=user)
    copies: dict[int, list[int]] = {guest.pk: [], user.pk: []}
    for twin in Entry.objects.filter(user=guest, fingerprint__in=own.values("fingerprint")):
        kept = own.get(fingerprint=twin.fingerprint)
        if twin.source != Source.IMPORTED:  # the hand as it was played has its bots' memories, and a copy doesn't
            kept, twin = twin, kept
        Entry.objects.filter(pk=kept.pk).update(note=notes.joined(kept.note, twin.note))
        copies[twin.user_id].append(twin.pk)
    for owner, ids in copies.items():
        for first in range(0, len(ids), BATCH):
            Removal(Entry.objects.filter(pk__in=ids[first : first + BATCH])).write(owner)
