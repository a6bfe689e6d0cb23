import uuid

from django.conf import settings
from django.db import models

_ID_VERSION = 5
ID_PATTERN = "[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}"


def new_id() -> uuid.UUID:
    """Random, but of another UUID version than a one-person table's, so that their common routes need not ask which."""
    return uuid.uuid5(uuid.uuid4(), "friends")


def tournament_table_id(tournament_id: uuid.UUID, number: int) -> uuid.UUID:
    return uuid.uuid5(tournament_id, str(number))


def is_shared(table_id: uuid.UUID) -> bool:
    return table_id.version == _ID_VERSION


class SharedTable(models.Model):
    """A table of several people. `state` is a `LiveTable`, which holds the deck, so it never leaves the server."""

    id = models.UUIDField(primary_key=True, default=new_id)
    version = models.PositiveIntegerField(default=1)
    state = models.TextField()
    due_at = models.FloatField(null=True, db_index=True)  # in room time
    invite = models.CharField(max_length=16, null=True, unique=True)  # noqa: DJ001 (None once it is withdrawn)
    started = models.BooleanField(default=False)
    tournament = models.UUIDField(null=True, db_index=True)  # where it is one of a tournament's tables
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"shared table {self.id}"


class Membership(models.Model):
    """Which of a table's members a user is."""

    table = models.ForeignKey(SharedTable, on_delete=models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships")
    member = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "user"], name="one_member_per_user"),
            models.UniqueConstraint(fields=["table", "member"], name="one_user_per_member"),
        )

    def __str__(self) -> str:
        return f"member {self.member} of table {self.table_id}"
