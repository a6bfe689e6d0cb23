import json
import uuid
import zlib
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver


class Table(models.Model):
    """A game in progress. `sitting` holds the deck, so it never leaves the server."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=1)
    sitting = models.JSONField()
    game_over = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    loaded_hand = models.PositiveIntegerField(default=0)  # the number of the hand that came from a save, if any did
    created = models.DateTimeField(auto_now_add=True)
    played = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"table {self.id}"


class Chair(models.Model):
    """A person's place at a table. The other chairs are the bots'."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="chairs")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="chairs")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "number"], name="one_person_per_chair"),
            models.UniqueConstraint(fields=["table", "user"], name="one_chair_per_person"),
        )

    def __str__(self) -> str:
        return f"chair {self.number} at table {self.table_id}"


class Hand(models.Model):
    """A finished hand, with every card: show it to nobody but through a seat's view."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    phh = models.TextField()
    # Who sat where. The bots' memories are large, and are in the notepad's `Lineup` alone.
    packed = models.BinaryField(null=True)  # as zlib over JSON
    sitting = models.JSONField()  # where there is no `packed`
    finished = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_row_per_hand"),)

    def __str__(self) -> str:
        return f"hand {self.number} at table {self.table_id}"

    def store(self, sitting: dict[str, Any]) -> None:
        self.sitting, self.packed = {}, zlib.compress(json.dumps(sitting, separators=(",", ":")).encode())

    def stored(self) -> Any:
        return self.sitting if self.packed is None else json.loads(zlib.decompress(self.packed))


@receiver(post_delete, sender=Chair)
def _clear_empty_table(instance: Chair, origin: object, **_: object) -> None:
    """A deleted account takes its tables and hands with it, unless someone else sits there."""
    if getattr(origin, "model", type(origin)) is not Table:
        Table.objects.filter(id=instance.table_id, chairs=None).delete()
