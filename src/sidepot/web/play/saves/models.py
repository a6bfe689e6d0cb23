import uuid

from django.conf import settings
from django.db import models

LONGEST_NAME = 60


class Save(models.Model):
    """A practice game or tournament as it was at one moment. `sitting` holds the deck."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="saves")
    name = models.CharField(max_length=LONGEST_NAME)
    # A digest of the name, because databases disagree on which names are equal.
    key = models.CharField(max_length=64)
    sitting = models.JSONField()
    chair = models.PositiveSmallIntegerField()
    saved = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "key"], name="one_save_per_name"),)

    def __str__(self) -> str:
        return f"save {self.id}"
