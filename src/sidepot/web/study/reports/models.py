from functools import cached_property
from typing import TYPE_CHECKING

import msgspec
from django.db import models

from sidepot.web.study.solver.models import Ordered

if TYPE_CHECKING:
    from sidepot.solver.study.flop_report import FlopReport


class ReportStage(models.TextChoices):
    SOLVING = "solving"
    STOPPED = "stopped"
    DONE = "done"


class Report(Ordered):
    """A spot that someone wants to see across flops, and the flops solved so far.

    Its order is the quick solve of the sample's first flop.
    """

    FORMAT = 1

    format = models.PositiveSmallIntegerField(default=FORMAT)
    results = models.TextField()  # JSON: a FlopReport
    flops = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)  # of those. A job's result is kept only if this has not moved
    stage = models.CharField(max_length=10, choices=ReportStage, default=ReportStage.SOLVING)
    job = models.CharField(max_length=64, blank=True)  # for the next flop
    seconds = models.FloatField(default=0)  # of the solver's, since it was last started
    note = models.TextField(blank=True)  # why it stopped

    def __str__(self) -> str:
        return f"report {self.pk} of user {self.user_id}"

    @cached_property
    def so_far(self) -> "FlopReport":
        from sidepot.solver.study.flop_report import FlopReport

        return msgspec.json.decode(self.results, type=FlopReport)

    @property
    def title(self) -> str:
        return self.spot.name.strip() or f"A report on {self.flops:,} flop{'s' * (self.flops != 1)}"

    @property
    def busy(self) -> bool:
        return self.stage == ReportStage.SOLVING
