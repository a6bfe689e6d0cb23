"""Notes each visit of a guest, from which their absence is counted. `erasing.py` acts on it."""

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from sidepot.web.core.middleware import Handler
from sidepot.web.people.accounts.models import User, end_of_stay

_COOKIE_DAYS = 400


def extend(user: User) -> bool:
    """It writes once a day at most, and says whether it did."""
    if not user.is_guest or user.kept_until == (end := end_of_stay()):
        return False
    user.kept_until = end
    return bool(User.objects.filter(pk=user.pk).update(kept_until=end))


def fit_session(request: HttpRequest) -> None:
    """A guest's session is their only key, so it lasts as long as a browser will keep it."""
    request.session.set_expiry(max(_COOKIE_DAYS, (settings.GUEST_DAYS or 0) + 1) * 86_400)


def noting_visits(respond: Handler) -> Handler:
    def noted(request: HttpRequest) -> HttpResponse:
        def visitor() -> object:
            if isinstance(user := get_user(request), User) and extend(user):
                fit_session(request)
            return user

        request.user = SimpleLazyObject(visitor)  # type: ignore[assignment]
        return respond(request)

    return noted
