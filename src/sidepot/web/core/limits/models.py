from django.db import models


class Debt(models.Model):
    """What someone has used of a quota, as the time at which they will have all of it again. It is safe to lose."""

    key = models.CharField(max_length=64, primary_key=True)  # a keyed hash: it holds no address and no token
    paid_at = models.FloatField(default=0)  # seconds since 1970

    def __str__(self) -> str:
        return f"debt {self.key[:12]}"
