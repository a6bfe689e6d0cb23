from typing import Any

import msgspec

from sidepot.arena.style import count_habits
from sidepot.web.accounts.models import User
from sidepot.web.notepad.keeping import rivals_in
from sidepot.web.notepad.models import Entry, Grades, Record, RivalNote, Source, Tally
from sidepot.web.notepad.sums import Sums, add_record, lock

_SHOWN = ("id", "source", "table_id", "number", "game", "played", "currency", "seat", "won_bb", "deserved_bb")


def export(user: User) -> dict[str, Any]:
    """Without the bots' memories, which are theirs and may tell of cards that the person never saw."""
    grades = dict(Grades.objects.filter(entry__user=user).values_list("entry_id", "decisions"))
    hands = (
        Entry.objects.filter(user=user).order_by("played", "id").values(*_SHOWN, "counted", "loss_bb", "note", "phh")
    )
    tallies = Tally.objects.filter(user=user).order_by("topic", "key", "game", "source")
    records = Record.objects.filter(user=user).order_by("id")
    return {
        "hands": [{**hand, "decisions": msgspec.json.decode(grades.get(hand["id"], "null"))} for hand in hands],
        "notes_on_opponents": list(RivalNote.objects.filter(user=user).order_by("id").values("rival", "name", "text")),
        "statistics": list(tallies.values("topic", "key", "name", "game", "source", "sums")),
        "records": list(records.values("rival", "game", "source", "heads_up", "hands", "won", "squares")),
    }


def adopt(guest: User, user: User) -> None:
    """A hand that both have is kept once, and where both have a note the two are joined."""
    lock(guest.pk)
    lock(user.pk)
    sums = Sums()
    for tally in Tally.objects.filter(user=guest):
        sums.add_tally(tally)
    own = Entry.objects.filter(user=user)
    for twin in Entry.objects.filter(user=guest, fingerprint__in=own.values("fingerprint")):
        kept = own.get(fingerprint=twin.fingerprint)
        if twin.source != Source.IMPORTED:  # the hand as it was played knows its bots, and a copy doesn't
            kept, twin = twin, kept
        state = twin.hand().state
        sums.add_hand(twin, count_habits(state), rivals_in(state, twin.seat), sign=-1)
        sums.add_grades(twin, twin.decisions() or (), sign=-1)
        Entry.objects.filter(pk=kept.pk).update(note=_joined(kept.note, twin.note))
        twin.delete()
    Entry.objects.filter(user=guest).update(user=user)
    sums.write(user.pk)
    for record in Record.objects.filter(user=guest):
        record.user = user
        add_record(record)
    for note in RivalNote.objects.filter(user=guest):
        both, _ = RivalNote.objects.get_or_create(user=user, rival=note.rival, defaults={"name": note.name})
        both.text = _joined(both.text, note.text)
        both.save()


def _joined(*notes: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, notes)))
