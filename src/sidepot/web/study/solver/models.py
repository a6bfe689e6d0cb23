from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from sidepot.web.study.solver.ordering.orders import Order


class Stage(models.TextChoices):
    WAITING = "waiting"
    SOLVING = "solving"
    DONE = "done"
    FAILED = "failed"


BUSY = (Stage.WAITING, Stage.SOLVING)


class Ordered(models.Model):
    """Work that someone has asked of the solver."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    asked = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=64, blank=True)  # a keyed hash of the address that asked
    order = models.TextField()  # JSON

    class Meta:
        abstract = True

    @cached_property
    def spot(self) -> Order:
        return Order.model_validate_json(self.order)


class Solve(Ordered):
    """A spot that someone has asked for, and its solution once there is one."""

    FORMAT = 1

    format = models.PositiveSmallIntegerField(default=FORMAT)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    job = models.CharField(max_length=64, blank=True)
    stopping = models.BooleanField(default=False)
    note = models.TextField(blank=True)  # why it failed, or stopped short

    memory = models.PositiveBigIntegerField(default=0)  # bytes, to solve it
    size = models.PositiveBigIntegerField(default=0)  # of its file. Until there is one, the most that it can be
    share = models.FloatField(default=0)  # a guess at how much is done
    iterations = models.PositiveIntegerField(default=0)
    exploitability = models.FloatField(null=True)
    ev_oop = models.FloatField(null=True)
    ev_ip = models.FloatField(null=True)
    locked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"solve {self.pk} of user {self.user_id}"

    @property
    def busy(self) -> bool:
        return self.stage in BUSY


class Piece(models.Model):
    """Part of a solution's file. A database may refuse a large row."""

    solve = models.ForeignKey(Solve, on_delete=models.CASCADE, related_name="pieces")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"a piece of solve {self.solve_id}"


class Practice(models.Model):
    """Its owner's play against a solution."""

    solve = models.OneToOneField(Solve, on_delete=models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveIntegerField(default=0)
    bout = models.TextField(blank=True)  # JSON, with the opponent's cards
    choices = models.PositiveIntegerField(default=0)
    sound = models.PositiveIntegerField(default=0)
    lost = models.FloatField(default=0)  # chips

    def __str__(self) -> str:
        return f"practice against solve {self.solve_id}"
