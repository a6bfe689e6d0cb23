import uuid

import msgspec
from django.conf import settings
from django.db import models

from sidepot.coach.drills.chart_spot import ChartSpot
from sidepot.coach.drills.puzzle import Puzzle, Verdict
from sidepot.web.study.notepad.models import Entry


class Mistake(models.Model):
    """A decision that comes back as a puzzle until it is learnt: from a kept hand, or from the preflop trainer."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, null=True, related_name="+", db_index=False)
    event = models.PositiveIntegerField()
    chart_spot = models.TextField(blank=True)  # JSON, where there is no entry
    read = models.BooleanField(default=False, db_default=False)  # it was no mistake, but a missed read
    streak = models.PositiveSmallIntegerField(default=0)  # right answers in a row
    due = models.DateTimeField(null=True)  # None once it is learnt

    class Meta:
        constraints = (models.UniqueConstraint(fields=["entry", "event"], name="one_drill_per_mistake"),)
        indexes = (models.Index(fields=["user", "due"], name="mistakes_by_due"),)

    def __str__(self) -> str:
        return f"mistake {self.pk}"

    def on_chart(self) -> ChartSpot | None:
        return msgspec.json.decode(self.chart_spot, type=ChartSpot) if self.chart_spot else None


class Question(models.Model):
    """One asking of a puzzle. It takes one answer, so it earns points once."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    drill = models.CharField(max_length=50)
    mistake = models.ForeignKey(Mistake, on_delete=models.SET_NULL, null=True, related_name="+")
    puzzle = models.TextField()  # JSON
    asked = models.DateTimeField(auto_now_add=True)
    verdict = models.TextField(blank=True)  # JSON
    right = models.BooleanField(null=True)
    answered = models.DateTimeField(null=True)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["user", "drill", "right"], name="questions_by_drill"),
            models.Index(fields=["user", "answered"], name="questions_by_day"),
        )

    def __str__(self) -> str:
        return f"question {self.id}"

    def posed(self) -> Puzzle:
        return msgspec.json.decode(self.puzzle, type=Puzzle)

    def judged(self) -> Verdict | None:
        return msgspec.json.decode(self.verdict, type=Verdict) if self.verdict else None
