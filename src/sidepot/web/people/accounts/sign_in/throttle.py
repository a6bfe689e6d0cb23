"""Logs and slows down sign-ins (through django-axes), registrations and password resets."""

import logging
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any, Literal

from axes.models import AccessAttempt, AccessFailureLog
from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from sidepot.web.core.fingerprints import fingerprint
from sidepot.web.core.limits.visitors import address
from sidepot.web.people.accounts.models import Attempt, User

# From one address, within the cool-off time. A club may sign up together from behind one router.
MOST = {Attempt.Kind.REGISTERED: 30, Attempt.Kind.REFUSED: 20, Attempt.Kind.RESET: 5}
KEPT_FOR = timedelta(days=90)

_log = logging.getLogger(__name__)


def name_to_log(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The account's name. Anything else may be an e-mail address or a password in the wrong box, and is not kept."""
    typed = str((credentials or {}).get("username") or request.POST.get("username", ""))
    name = User.objects.named(typed).values_list("username", flat=True).first()
    return name or f"unknown:{fingerprint(typed)[:12]}"


@receiver(pre_save, sender=AccessAttempt)
def _keep_nothing_typed(instance: AccessAttempt, **rest: object) -> None:
    # axes stores the whole form, masking only the fields that it knows: not a new password, for one.
    instance.get_data = instance.post_data = ""


@receiver(pre_save, sender=User)
def _follow_rename(instance: User, update_fields: Collection[str] | None, **rest: object) -> None:
    # axes files its logs by name, and the old name is free for anyone to take.
    if instance.pk and (update_fields is None or "username" in update_fields):
        former = User.objects.filter(pk=instance.pk).values_list("username", flat=True).first()
        if former and former != instance.username:
            for log in (AccessAttempt, AccessFailureLog):
                log.objects.filter(username=former).update(username=instance.username)


@receiver(user_login_failed)
def _log_failure(credentials: dict[str, Any], request: HttpRequest | None = None, **rest: object) -> None:
    if request:
        _log.warning("failed sign-in as %s from %s", name_to_log(request, credentials), address(request))


def note(request: HttpRequest, kind: Attempt.Kind, faults: Iterable[str] = ()) -> None:
    attempt = Attempt.objects.create(kind=kind, address=address(request), faults=", ".join(faults)[:200])
    if kind == Attempt.Kind.REFUSED:
        _log.warning("failed registration from %s: %s", attempt.address, attempt.faults)


def too_many(request: HttpRequest, *kinds: Attempt.Kind) -> bool:
    lately = Attempt.objects.filter(address=address(request), time__gt=timezone.now() - settings.AXES_COOLOFF_TIME)
    return any(lately.filter(kind=kind).count() >= MOST[kind] * settings.LIMITS for kind in kinds)


def locked_out(request: HttpRequest, *from_axes: object) -> HttpResponse:
    return wait(request, "password")


def wait(request: HttpRequest, tried: Literal["password", "registration", "reset"]) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/wait.html", {"minutes": seconds // 60, "tried": tried}, status=429)
    response["Retry-After"] = seconds
    return response


def forget_old(**_: object) -> None:
    Attempt.objects.filter(time__lt=timezone.now() - KEPT_FOR).delete()
    AccessFailureLog.objects.filter(attempt_time__lt=timezone.now() - KEPT_FOR).delete()
