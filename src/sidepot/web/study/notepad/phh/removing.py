"""Taking imported hands out of the notepad again, and out of its sums."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from sidepot.stats.habits import as_of, habits_in
from sidepot.stats.winnings import deserved_for, won
from sidepot.web.study.notepad.keeping import rivals_of
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.sums import BATCH, Sums, drop_empty_sums, lock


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
            played = entry.as_played()
            state, bots = played.hand.state, entry.bots()
            # Only a record against a bot needs the results, and an all-in's are dear to work out.
            results = deserved_for(state, entry.seat) if any(bots) else won(state)
            self._shares[entry.pk] = habits_in(state, played.is_bomb_pot), rivals_of(entry, state), results

    def write(self, user_id: int) -> list[Entry]:
        """Gives those that were still there."""
        still_there = Entry.objects.filter(user_id=user_id, pk__in=self._shares)
        if not (gone := list(still_there.select_related("grades", "facts").defer("phh"))):
            return []
        sums = Sums()
        for entry in gone:
            habits, rivals, results = self._shares[entry.pk]
            sums.add_hand(entry, [as_of(entry.counted_by, own) for own in habits], rivals, results, sign=-1)
            if grades := getattr(entry, "grades", None):
                sums.add_grades(entry, grades, sign=-1)
        sums.write(user_id)
        still_there.only("pk").delete()
        drop_empty_sums(user_id)
        return gone
