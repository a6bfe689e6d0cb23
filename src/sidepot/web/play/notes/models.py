from django.conf import settings
from django.db import models


class Notebook(models.Model):
    """One bot's notes on one person, from practice games or from ranked ones."""

    FORMAT = 1

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    ranked = models.BooleanField()
    bot = models.CharField(max_length=100)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    notes = models.JSONField(null=True)  # as the bot wrote them
    hands = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "ranked", "bot"], name="one_notebook_per_bot"),)

    def __str__(self) -> str:
        return f"the notes of {self.bot} on user {self.user_id}"
