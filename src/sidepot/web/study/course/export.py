from typing import Any

import msgspec

from sidepot.web.core.downloads import rows_of, values_of
from sidepot.web.people.accounts.models import User
from sidepot.web.study.course.models import LessonRecord


def export(user: User) -> dict[str, Any]:
    return {"lessons": map(_record, rows_of(LessonRecord.objects.filter(user=user).order_by("id")))}


def adopt(guest: User, user: User) -> None:
    """Of a lesson that both have begun, the later attempt and the earlier pass are kept. It is paid for once."""
    own = {record.lesson: record for record in LessonRecord.objects.filter(user=user)}
    for record in LessonRecord.objects.filter(user=guest, lesson__in=own):
        kept = own[record.lesson]
        later = max(kept, record, key=lambda each: each.touched)
        kept.edition, kept.verdicts = later.edition, later.verdicts
        kept.passed = min(filter(None, (kept.passed, record.passed)), default=None)
        kept.save(update_fields=["edition", "verdicts", "passed", "touched"])
    LessonRecord.objects.filter(user=guest).exclude(lesson__in=own).update(user=user)


def _record(record: LessonRecord) -> dict[str, Any]:
    fields = values_of(record, "lesson", "edition", "touched", "passed", "points")
    return fields | {"verdicts": msgspec.json.decode(record.verdicts)}
