from django.conf import settings
from django.db import models


class LastChoices(models.Model):
    """The new-game form as this user last sent it."""

    FORMAT = 1

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    values = models.JSONField()  # by the name of the form's field

    class Meta:
        verbose_name_plural = "last choices"

    def __str__(self) -> str:
        return f"the last choices of user {self.pk}"
