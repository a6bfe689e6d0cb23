"""The page that sends "Export my data", and the account's own part of it."""

from typing import Any

from axes.models import AccessFailureLog
from django.http import FileResponse, HttpRequest
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sidepot.web.core.downloads import download, json_pieces
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.access import member
from sidepot.web.people.accounts.models import User

_FIELDS = ("username", "first_name", "last_name", "email", "mail_after_restart", "is_guest", "joined", "last_login")


def export(user: User) -> dict[str, Any]:
    failures = AccessFailureLog.objects.filter(username=user.username).order_by("attempt_time")
    return {
        **{field: getattr(user, field) for field in _FIELDS},
        "tokens_made": list(user.tokens.values_list("created", flat=True)),
        "failed_sign_ins": list(failures.values_list("attempt_time", flat=True)),
    }


@never_cache
@require_safe
def send(request: HttpRequest) -> FileResponse:
    pieces = json_pieces(belongings.export(member(request)))
    return download(map(str.encode, pieces), "sidepot-account.json", "application/json")
