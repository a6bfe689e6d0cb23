"""Putting the coach's grades with their hands, and into the sums."""

import zlib
from collections.abc import Collection, Mapping, Sequence

import msgspec
from django.db import transaction

from sidepot.coach.leaks.counting import LeakKey
from sidepot.coach.results import VERSION, Decision
from sidepot.history.phh.codec import write_played
from sidepot.web.study.notepad import situations
from sidepot.web.study.notepad.models import LONGEST_LEAKS, Entry, Grades, HandFacts, Loss, Source, losses_in, spaced
from sidepot.web.study.notepad.sums import BATCH, Sums, lock


def record_grades(entry: Entry, decisions: Sequence[Decision]) -> None:
    """They replace any earlier ones. An entry that has been deleted meanwhile is left so."""
    grades = _grades(entry, decisions, provisional=any(made.basis == "chart" for made in decisions))
    with transaction.atomic():
        if (owner := _lock_owner({entry.pk})) is None:
            return
        sums = Sums()
        entry.refresh_from_db(fields=["tournament"])  # a recount may have come between
        if earlier := Grades.objects.filter(entry=entry).first():
            sums.add_grades(entry, earlier, sign=-1)
        grades.save(force_insert=not earlier)
        _write(entry, grades, sums)
        sums.write(owner)


def record_first_grades(graded: Sequence[tuple[Entry, Sequence[Decision]]]) -> None:
    """For many hands of one person. Those that have any grades by now, or are gone, are left so."""
    rows = {entry.pk: (entry, _grades(entry, decisions, provisional=True)) for entry, decisions in graded}
    with transaction.atomic():
        if (owner := _lock_owner(rows)) is None:
            return
        stored = Entry.objects.select_for_update().filter(id__in=rows).values_list("id", "loss_bb", "tournament")
        fresh, sums = [], Sums()
        for entry_id, loss, tournament in stored:
            if loss is None:
                rows[entry_id][0].tournament = tournament  # a recount may have come between
                fresh.append(rows[entry_id])
        Grades.objects.bulk_create(grades for _, grades in fresh)
        for entry, grades in fresh:
            _write(entry, grades, sums)
        sums.write(owner)


def set_prizes(user_id: int, prizes: Mapping[int, Sequence[float]]) -> list[int]:
    """By imported entry, and empty for none. Gives the entries whose prizes have changed: they lose their grades."""
    changed = []
    for entry in Entry.objects.filter(user_id=user_id, source=Source.IMPORTED, pk__in=prizes).only("phh"):
        if (played := entry.as_played()).hand.state.setup.prizes != tuple(prizes[entry.pk]):
            entry.phh = write_played(played.with_prizes(prizes[entry.pk]))
            changed.append(entry)
    with transaction.atomic():
        lock(user_id)
        entries = Entry.objects.filter(user_id=user_id, pk__in=[entry.pk for entry in changed])
        Entry.objects.bulk_update(changed, ["phh"], BATCH)
        sums, ids = Sums(), []
        for entry in entries.select_related("grades").defer("phh"):
            ids.append(entry.pk)
            if grades := getattr(entry, "grades", None):
                sums.add_grades(entry, grades, sign=-1)
        sums.write(user_id)
        entries.update(loss_bb=None, full_loss_bb=None, leaks="")
        HandFacts.objects.filter(pk__in=ids).update(situations=b"")
        Grades.objects.filter(pk__in=ids).delete()
    return ids


def set_losses(entry: Entry, losses: Sequence[Loss], decisions: Sequence[Decision] = ()) -> None:
    entry.loss_bb = entry.full_loss_bb = sum(loss for _, loss in losses)
    keys = [leak for leak, _ in losses if leak]
    for made in sorted(decisions, key=lambda made: -made.cost_bb):
        if (leak := LeakKey.of(made)) and len(spaced([*keys, str(leak)])) <= LONGEST_LEAKS:
            keys.append(str(leak))
    entry.leaks = spaced(keys)


def _grades(entry: Entry, decisions: Sequence[Decision], provisional: bool) -> Grades:
    set_losses(entry, losses_in(decisions), decisions)
    packed = zlib.compress(msgspec.json.encode(decisions, enc_hook=int))
    version = min((made.version for made in decisions), default=VERSION)
    return Grades(entry_id=entry.pk, packed=packed, version=version, provisional=provisional)


def _write(entry: Entry, grades: Grades, sums: Sums) -> None:
    if grades.provisional:
        entry.full_loss_bb = None
    Entry.objects.filter(id=entry.pk).update(loss_bb=entry.loss_bb, full_loss_bb=entry.full_loss_bb, leaks=entry.leaks)
    HandFacts.objects.filter(pk=entry.pk).update(situations=situations.pack(sums.add_grades(entry, grades)))


def _lock_owner(entry_ids: Collection[int]) -> int | None:
    """A guest's entries may pass to an account while they are being graded. None where all of them are gone."""
    locked: int | None = None
    while found := Entry.objects.filter(id__in=entry_ids).values_list("user")[:1]:
        if found[0][0] == locked:
            return locked
        lock(locked := found[0][0])
    return None
