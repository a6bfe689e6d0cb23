"""A person's own decisions that show a leak."""

from django.http import Http404

from sidepot.coach.leaks.counting import LeakKey
from sidepot.coach.turns import view_at
from sidepot.web.people.accounts.models import User
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.notepad.search.finding import with_leak
from sidepot.web.study.review.reviews import Moment, open_view

_MOST = 100


def examples(user: User, key: LeakKey) -> list[int]:
    """The ids of the latest hands that have it."""
    entries = Entry.objects.filter(with_leak(str(key)), user=user, counted=True).order_by("-played", "-id")
    if not (found := list(entries.values_list("id", flat=True)[:_MOST])):
        raise Http404("none of your hands has that leak")
    return found


def moment_in(user: User, entry_id: int, key: LeakKey) -> Moment:
    entry = Entry.objects.filter(user=user, pk=entry_id).first()
    if entry is None or (decision := next(filter(key.covers, entry.decisions() or ()), None)) is None:
        raise Http404("that hand has just been graded again, or removed")
    return Moment(entry, view_at(open_view(user, entry), decision.event), decision)
