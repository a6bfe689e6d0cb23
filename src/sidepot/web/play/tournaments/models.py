import uuid

from django.conf import settings
from django.db import models

from sidepot.rules import find_game

CODE_LENGTH = 12  # longer than a table's, so that a link says which it is for


class StoredTournament(models.Model):
    """`state` is a `TournamentState`. Its live tables are `SharedTable`s. The other columns are for lists."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=1)
    state = models.TextField()
    due_at = models.FloatField(null=True, db_index=True)  # in room time
    invite = models.CharField(max_length=16, null=True, unique=True)  # noqa: DJ001 (None once it is withdrawn)
    title = models.CharField(max_length=100)
    game = models.CharField(max_length=20)
    lineup = models.CharField(max_length=20, blank=True)  # of a ranked sit-and-go
    players = models.PositiveSmallIntegerField(default=0)
    started = models.BooleanField(default=False)
    over = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"tournament {self.id}"

    @property
    def game_name(self) -> str:
        return find_game(self.game).name


class Entrance(models.Model):
    """A user's part in a tournament, and their result."""

    tournament = models.ForeignKey(StoredTournament, on_delete=models.CASCADE, related_name="entrances")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="entrances")
    entrant = models.PositiveSmallIntegerField(null=True)  # None for a spectator
    name = models.CharField(max_length=100)
    # These three are written once the place is final, in the transaction that makes it so.
    place = models.PositiveSmallIntegerField(null=True)
    prize = models.PositiveBigIntegerField(null=True)
    cost = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["tournament", "user"], name="one_entrance_per_user"),)

    def __str__(self) -> str:
        return f"entrant {self.entrant} of tournament {self.tournament_id}"

    @property
    def won(self) -> int:
        return (self.prize or 0) - (self.cost or 0)
