"""Grades by an earlier coach are given again when the room is quiet, a few hands each hour."""

from sidepot.web.core.jobs import SPARE_TIME, queue
from sidepot.web.study.notepad.models import OUTDATED, Entry
from sidepot.web.study.review.grading import grade_entry

MOST_AT_ONCE = 200
_LAST_OF_ALL = SPARE_TIME - 10  # after the hands that have no grades


def regrade_some(**_: object) -> None:
    """The newest first. They take no place in anyone's own backlog."""
    if not queue.any_ready(_LAST_OF_ALL):
        for entry_id in Entry.objects.filter(OUTDATED).order_by("-id").values_list("id", flat=True)[:MOST_AT_ONCE]:
            grade_entry.using(priority=_LAST_OF_ALL).enqueue(entry_id)
