from datetime import date, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.people.accounts.fields import SealedField

USUAL_STAY = 90  # days, for a guest who has nothing to keep
SUSPENDED = "This account is suspended. Ask the room's host."


def end_of_stay() -> date:
    """Of a guest who is here today."""
    return timezone.localdate() + timedelta(days=settings.GUEST_DAYS or USUAL_STAY)


class Users(BaseUserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        """Letter case never tells two names apart, and accents always do, whatever the database thinks."""
        name = username.strip()
        return self.filter(lower_name=name.lower()) if name.isascii() and name.isprintable() else self.none()

    def known_as(self, typed: str) -> "models.QuerySet[User]":
        """By username or e-mail address. A family may share an address."""
        return self.filter(email_fingerprint=fingerprint(typed)) if "@" in typed else self.named(typed)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(max_length=40, unique=True)
    lower_name = models.GeneratedField(
        expression=Lower("username"), output_field=models.CharField(max_length=40), db_persist=True, unique=True
    )
    first_name = SealedField(null=True, blank=True, default="")
    last_name = SealedField(null=True, blank=True, default="")
    email = SealedField("e-mail", null=True, blank=True, default="")
    email_fingerprint = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    mail_after_restart = models.BooleanField("e-mail after an unclean stop", default=False)
    owed_restart_notice = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField("guest", default=False)
    is_active = models.BooleanField("active", default=True)
    kept_until = models.DateField(default=end_of_stay, editable=False)  # if a guest
    joined = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "username"

    def save(self, **how: Any) -> None:
        self.email_fingerprint = fingerprint(self.email) if self.email else ""
        if "email" in (how.get("update_fields") or ()):
            how["update_fields"] = [*how["update_fields"], "email_fingerprint"]
        super().save(**how)

    @property
    def is_staff(self) -> bool:
        """The admin is for hosts, and hosts may do everything in it."""
        return self.is_superuser


class Calendar(models.Model):
    """One row: the last day on which the room is known to have been open, and that day's rule for guests."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    last_open = models.DateField()
    guest_days = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"open on {self.last_open}"


class Token(models.Model):
    """Lets a program act as a user. Only its SHA-256 is kept, so a copy of the database lets nobody in."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"a token of {self.user}"


class Attempt(models.Model):
    """A try at registering or at resetting a password. It holds nothing that was typed."""

    class Kind(models.TextChoices):
        REGISTERED = "registered"
        REFUSED = "refused", "Registration refused"
        RESET = "reset", "Password reset asked for"

    kind = models.CharField(max_length=16, choices=Kind)
    address = models.CharField(max_length=64)
    faults = models.CharField(max_length=200, blank=True)
    time = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "registration or reset"
        verbose_name_plural = "registrations and resets"
        indexes = (models.Index(fields=["address", "kind", "time"], name="attempts_by_address"),)

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"
