from typing import Any

from axes.models import AccessFailureLog

from sidepot.web.accounts.models import User

_FIELDS = ("username", "first_name", "last_name", "email", "mail_after_restart", "is_guest", "joined", "last_login")


def export(user: User) -> dict[str, Any]:
    failures = AccessFailureLog.objects.filter(username=user.username).order_by("attempt_time")
    return {
        **{field: getattr(user, field) for field in _FIELDS},
        "tokens_made": list(user.tokens.values_list("created", flat=True)),
        "failed_sign_ins": list(failures.values_list("attempt_time", flat=True)),
    }
