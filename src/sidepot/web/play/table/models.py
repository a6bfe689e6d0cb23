import json
import uuid
import zlib
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver

from sidepot.play import Sitting


class StoredTable(models.Model):
    """A game in progress. `sitting` holds the deck, so it never leaves the server."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=1)
    sitting = models.JSONField()
    game_over = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    loaded_hand = models.PositiveIntegerField(default=0)  # the number of the hand that came from a save, if any did
    created = models.DateTimeField(auto_now_add=True)
    played = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "table_table"
        verbose_name = "table"

    def __str__(self) -> str:
        return f"table {self.id}"


class StoredChair(models.Model):
    """A person's place at a table. The other chairs are the bots'."""

    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="chairs")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="chairs")

    class Meta:
        db_table = "table_chair"
        constraints = (
            models.UniqueConstraint(fields=["table", "number"], name="one_person_per_chair"),
            models.UniqueConstraint(fields=["table", "user"], name="one_chair_per_person"),
        )

    def __str__(self) -> str:
        return f"chair {self.number} at table {self.table_id}"


class StoredHand(models.Model):
    """A finished hand, with every card: show it to nobody but through a seat's view."""

    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    # The sitting, as zlib over JSON. The bots' memories are large, and are in the notepad's `Lineup` alone.
    packed = models.BinaryField()
    finished = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "table_hand"
        constraints = (models.UniqueConstraint(fields=["table", "number"], name="one_row_per_hand"),)

    def __str__(self) -> str:
        return f"hand {self.number} at table {self.table_id}"

    @classmethod
    def of(cls, table_id: uuid.UUID, sitting: Sitting) -> "StoredHand":
        players = tuple(replace(player, memory=None) for player in sitting.players)
        text = json.dumps(replace(sitting, players=players).to_json(), separators=(",", ":"))
        return cls(table_id=table_id, number=sitting.table.number, packed=zlib.compress(text.encode()))

    def sitting(self) -> Sitting:
        return Sitting.from_json(json.loads(zlib.decompress(self.packed)))


@dataclass(frozen=True)
class SeatedGame:
    """One person's chair at one version of a table."""

    table_id: uuid.UUID
    version: int
    chair: int
    sitting: Sitting
    ranked: bool = False
    closed: bool = False  # nothing more can be played: the game is over, or the player has left
    loaded_hand: int = 0
    shared: bool = False  # a table of several people, which has no `StoredTable`
    tournament: str = ""  # its number, as a hand history gives it


@receiver(post_delete, sender=StoredChair)
def _clear_empty_table(instance: StoredChair, origin: object, **_: object) -> None:
    """A deleted account takes its tables and hands with it, unless someone else sits there."""
    if getattr(origin, "model", type(origin)) is not StoredTable:
        StoredTable.objects.filter(id=instance.table_id, chairs=None).delete()
