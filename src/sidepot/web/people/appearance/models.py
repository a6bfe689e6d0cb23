from django.conf import settings
from django.db import models

from sidepot.web.people.appearance import art
from sidepot.web.people.appearance.felt import USUAL as USUAL_FELT


class Appearance(models.Model):
    """One user's choices. Art is kept by its file's name."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    front = models.CharField(max_length=art.MAX_KEY, default=art.USUAL["fronts"])
    back = models.CharField(max_length=art.MAX_KEY, default=art.USUAL["backs"])
    icon = models.CharField(max_length=art.MAX_KEY, default=art.USUAL["icons"])
    felt = models.CharField(max_length=7, default=USUAL_FELT)

    def __str__(self) -> str:
        return f"the appearance of {self.user}"
