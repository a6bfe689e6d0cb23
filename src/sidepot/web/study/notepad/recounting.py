"""Hands that were kept before a statistic was added are counted again, a batch at a time."""

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task

from sidepot.stats.habits import VERSION, as_of
from sidepot.web.core.jobs import SPARE_TIME, queue
from sidepot.web.study.notepad import situations
from sidepot.web.study.notepad.keeping import Recount
from sidepot.web.study.notepad.models import Entry, HandFacts, Notepad
from sidepot.web.study.notepad.search.words import folded
from sidepot.web.study.notepad.sums import Sums, drop_empty_sums, lock

BATCH = 200


def behind() -> QuerySet[Entry]:
    return Entry.objects.exclude(facts__version=VERSION)


def catch_up(user_id: int) -> None:
    """One batch now, for somebody who is looking, and the rest in the background."""
    if _recount_some(user_id):
        _queue(user_id)


def catch_up_all(**_: object) -> None:
    for user_id in behind().values_list("user", flat=True).distinct():
        _queue(user_id)


def _queue(user_id: int) -> None:
    with transaction.atomic():
        notepad = lock(user_id)
        if not notepad.recount_job or queue.standing(notepad.recount_job) != "waiting":
            Notepad.objects.filter(user=user_id).update(recount_job=recount.enqueue(user_id).id)


@task(priority=SPARE_TIME + 1)
def recount(user_id: int) -> None:
    if _recount_some(user_id):
        Notepad.objects.filter(user=user_id).update(recount_job=recount.enqueue(user_id).id)


def _recount_some(user_id: int) -> bool:
    """Gives whether any may be left. Hands are replayed before the lock is taken, so that play goes on."""
    own = behind().filter(user_id=user_id)
    ids = list(own.values_list("id", flat=True)[:BATCH])
    recounts = {entry.pk: Recount(entry) for entry in own.filter(pk__in=ids).select_related("lineup")}
    if not recounts:
        return False
    with transaction.atomic():
        lock(user_id)
        sums, facts, tournaments = Sums(), [], []
        for entry in own.filter(pk__in=recounts).select_related("grades", "facts").defer("phh"):
            facts.append(_count_again(entry, recounts[entry.pk], sums))
            tournaments += [entry.pk] * entry.tournament
            if not entry.names.isascii():  # they were once stored as they are written
                Entry.objects.filter(pk=entry.pk).update(names=folded(entry.names))
        HandFacts.objects.filter(pk__in=[each.pk for each in facts]).delete()
        HandFacts.objects.bulk_create(facts)
        Entry.objects.filter(pk__in=tournaments).update(tournament=True)
        sums.write(user_id)
        if tournaments:
            drop_empty_sums(user_id)
    return len(ids) == BATCH


def _count_again(entry: Entry, recount: Recount, sums: Sums) -> HandFacts:
    """All that it added is taken out and put in again, since a tournament's hands were once summed with the rest."""
    grades, facts = getattr(entry, "grades", None), recount.facts
    sums.add_habits(entry, [as_of(entry.counted_by, own) for own in recount.habits], recount.rivals, sign=-1)
    if grades:
        sums.add_grades(entry, grades, sign=-1)
    entry.tournament = recount.tournament
    sums.add_habits(entry, recount.habits, recount.rivals)
    if grades:
        facts.situations = situations.pack(sums.add_grades(entry, grades))
    return facts
