"""Taking imported hands out of the notepad again, and out of its sums."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from sidepot.stats.hud import count_habits
from sidepot.stats.winnings import won
from sidepot.web.study.notepad.keeping import deserved_for, rivals_in
from sidepot.web.study.notepad.models import BotRecord, Entry, RivalNote, Source, StatTally
from sidepot.web.study.notepad.sums import BATCH, Sums, lock


def forget(entries: QuerySet[Entry], spare: Callable[[int], bool] = lambda _: False) -> None:
    """They are all one person's. Under the lock, `spare` gets their id, and says if it took any out of `entries`."""
    while first := entries.only("user").first():
        removal = Removal(entries[:BATCH])
        with transaction.atomic():
            lock(first.user_id)
            if not spare(first.user_id):
                removal.write(first.user_id)


class Removal:
    """Make it before the lock is taken, since it replays each hand, and `write` it under the lock."""

    def __init__(self, entries: QuerySet[Entry]) -> None:
        self._shares = {}
        for entry in entries.select_related("lineup"):
            state, bots = entry.hand().state, entry.bots()
            # Only a record against a bot needs the results, and an all-in's are dear to work out.
            results = deserved_for(state, entry.seat) if any(bots) else won(state)
            self._shares[entry.pk] = count_habits(state), rivals_in(state, entry.seat, bots), results

    def write(self, user_id: int) -> list[Entry]:
        """Gives those that were still there."""
        still_there = Entry.objects.filter(user_id=user_id, pk__in=self._shares)
        if not (gone := list(still_there.select_related("grades").defer("phh"))):
            return []
        sums = Sums()
        for entry in gone:
            sums.add_hand(entry, *self._shares[entry.pk], sign=-1)
            if grades := getattr(entry, "grades", None):
                sums.add_grades(entry, grades, sign=-1)
        sums.write(user_id)
        still_there.only("pk").delete()
        _drop_empty_sums(user_id)
        return gone


def _drop_empty_sums(user_id: int) -> None:
    """An opponent with a note stays listed."""
    noted = RivalNote.objects.filter(user_id=user_id).values("rival")
    without_hands = StatTally.objects.filter(user_id=user_id, source=Source.IMPORTED, hands=0).exclude(key__in=noted)
    leaks = without_hands.filter(topic=StatTally.Topic.LEAK)
    without_hands.exclude(pk__in=[leak.pk for leak in leaks if leak.sums.get("times")]).delete()
    BotRecord.objects.filter(user_id=user_id, hands=0).delete()
