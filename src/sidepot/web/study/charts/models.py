from django.db import models
from django.utils import timezone


class StoredChart(models.Model):
    """The chart of a table that doesn't ship, or the job that is solving it. It is nobody's, and safe to lose."""

    key = models.CharField(max_length=32, primary_key=True)  # `chart_key`, which changes with the file's format
    table = models.TextField()  # JSON
    asked = models.DateTimeField(default=timezone.now)
    data = models.BinaryField(null=True)  # `chart_bytes`

    # Until it is solved.
    job = models.CharField(max_length=64, blank=True)
    asker = models.CharField(max_length=64, blank=True)  # keyed hashes, of the user and of their address
    origin = models.CharField(max_length=64, blank=True)
    share = models.FloatField(default=0)  # a guess at how much is done
    note = models.TextField(blank=True)  # why it failed

    def __str__(self) -> str:
        return f"chart {self.key}"
