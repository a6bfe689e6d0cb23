"""Taking imported hands out of the notepad again, and out of its sums."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from sidepot.arena.style import count_habits
from sidepot.web.imports.models import Upload
from sidepot.web.notepad.keeping import rivals_in
from sidepot.web.notepad.models import Entry, RivalNote, Source, Tally
from sidepot.web.notepad.sums import BATCH, Sums, lock


def remove(upload_id: UUID) -> None:
    forget(Entry.objects.filter(table_id=upload_id, source=Source.IMPORTED))
    Upload.objects.filter(pk=upload_id).delete()


def forget(entries: QuerySet[Entry]) -> None:
    """They are all one person's. Each batch is replayed before the lock is taken, so that play goes on."""
    while batch := list(entries[:BATCH]):
        states = {entry.pk: entry.hand().state for entry in batch}
        habits = {key: count_habits(state) for key, state in states.items()}
        user_id, sums = batch[0].user_id, Sums()
        with transaction.atomic():
            lock(user_id)
            still_there = Entry.objects.filter(user_id=user_id, pk__in=states)
            for entry in still_there.defer("phh"):
                sums.add_hand(entry, habits[entry.pk], rivals_in(states[entry.pk], entry.seat), sign=-1)
                if entry.loss_bb is not None:
                    sums.add_grades(entry, entry.decisions() or (), sign=-1)
            sums.write(user_id)
            still_there.only("pk").delete()
            _drop_empty_tallies(user_id)


def _drop_empty_tallies(user_id: int) -> None:
    """An opponent with a note stays listed."""
    noted = RivalNote.objects.filter(user_id=user_id).values("rival")
    without_hands = Tally.objects.filter(user_id=user_id, source=Source.IMPORTED, hands=0).exclude(key__in=noted)
    leaks = without_hands.filter(topic=Tally.Topic.LEAK)
    without_hands.exclude(pk__in=[leak.pk for leak in leaks if leak.sums.get("times")]).delete()
