from django.db import models

from sidepot.web.people.accounts.fields import SealedField


class KeyCheck(models.Model):
    """One row, encrypted like the names: whoever can read it has the right key."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    sealed = SealedField()

    def __str__(self) -> str:
        return "the key check"


class Restart(models.Model):
    """A start that followed an unclean stop."""

    time = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"restart at {self.time:%Y-%m-%d %H:%M}"
