"""The room never loses its last admin from a browser. `sidepot host admin --remove` can still take them away."""

from collections.abc import Iterable

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from sidepot.web.people.accounts.models import User

NEEDED = "That would leave the room with no admin. Make another account an admin first."


def would_leave_none(leaving: Iterable[User]) -> bool:
    """Only an admin who can sign in counts."""
    able = User.objects.filter(is_superuser=True, is_active=True, is_guest=False)
    keys = set(able.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).values_list("pk", flat=True))
    return bool(keys) and keys <= {user.pk for user in leaving}
