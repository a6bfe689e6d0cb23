from django.db import models


class Pulse(models.Model):
    """One row: when the room was last known to be up, and for how long it has been down in all. See `room_time`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    beats = models.BigIntegerField(default=0)  # the row's version
    at = models.FloatField()  # seconds since 1970
    lost = models.FloatField(default=0)  # seconds

    def __str__(self) -> str:
        return "the room's pulse"
