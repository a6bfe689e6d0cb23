"""All that is a user's. Each app speaks for its own rows, through optional functions in its `export.py`:

`export(user) -> dict` and `adopt(guest, user)`. Deleting follows the foreign keys.
"""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from sidepot.web.people.accounts.models import User


def export(user: User) -> dict[str, Any]:
    parts = {label: hook(user) for label, hook in _hooks("export")}
    return {"format": "sidepot-account", "version": 1, "exported": timezone.now(), **parts}


def adopt(guest: User, user: User) -> None:
    """Hand a guest's games to the account that they have signed in to."""
    with transaction.atomic():
        if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).exists():
            return
        for _, hook in _hooks("adopt"):
            hook(guest, user)
        erase(guest)


def erase(user: User) -> None:
    with transaction.atomic():
        for log in (AccessAttempt, AccessFailureLog):
            log.objects.filter(username=user.username).delete()
        LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
        User.objects.filter(pk=user.pk).delete()


def _hooks(name: str) -> Iterator[tuple[str, Callable[..., Any]]]:
    for app in apps.get_app_configs():
        ours = app.name.startswith("sidepot.") and module_has_submodule(app.module, "export")
        if ours and (hook := getattr(import_module(f"{app.name}.export"), name, None)):
            yield app.label, hook
