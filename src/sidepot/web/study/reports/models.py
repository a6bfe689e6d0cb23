from functools import cached_property
from typing import TYPE_CHECKING
from uuid import uuid4

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from sidepot.web.study.solver.orders import Order

if TYPE_CHECKING:
    from sidepot.solver.study.flop_report import FlopReport


class Stage(models.TextChoices):
    SOLVING = "solving"
    STOPPED = "stopped"
    DONE = "done"


class Report(models.Model):
    """A spot that someone wants to see across flops, and the flops solved so far."""

    FORMAT = 1

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    asked = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=64, blank=True)  # a keyed hash of the address that asked
    order = models.TextField()  # JSON: the quick solve of the sample's first flop
    results = models.TextField()  # JSON: a FlopReport
    flops = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)  # of those. A job's result is kept only if this has not moved
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SOLVING)
    job = models.CharField(max_length=64, blank=True)  # for the next flop
    seconds = models.FloatField(default=0)  # of the solver's, since it was last started
    note = models.TextField(blank=True)  # why it stopped

    def __str__(self) -> str:
        return f"report {self.pk} of user {self.user_id}"

    @cached_property
    def spot(self) -> Order:
        return Order.model_validate_json(self.order)

    @cached_property
    def so_far(self) -> "FlopReport":
        from sidepot.solver.study.flop_report import FlopReport

        return msgspec.json.decode(self.results, type=FlopReport)

    @property
    def title(self) -> str:
        return self.spot.name.strip() or f"A report on {self.flops:,} flop{'s' * (self.flops != 1)}"

    @property
    def busy(self) -> bool:
        return self.stage == Stage.SOLVING
