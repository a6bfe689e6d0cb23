import msgspec
from django.conf import settings
from django.db import models

from sidepot.coach.course.lesson import Lesson
from sidepot.coach.drills.puzzle import Verdict


class LessonRecord(models.Model):
    """One person's latest attempt at a lesson, and whether they have ever passed it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    lesson = models.CharField(max_length=40)
    format = models.PositiveSmallIntegerField(default=1)
    edition = models.CharField(max_length=8, blank=True)  # of the questions that were answered
    verdicts = models.TextField(default="[]")  # JSON
    touched = models.DateTimeField(auto_now=True)
    passed = models.DateTimeField(null=True)
    points = models.PositiveSmallIntegerField(default=0)  # paid for it

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "lesson"], name="one_record_per_lesson"),)

    def __str__(self) -> str:
        return f"lesson {self.lesson} of user {self.user_id}"

    def attempt(self, lesson: Lesson) -> list[Verdict]:
        """The answers so far. They lapse when the lesson's questions change, and a pass does not."""
        return msgspec.json.decode(self.verdicts, type=list[Verdict]) if self.edition == lesson.edition else []
