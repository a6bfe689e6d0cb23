from sidepot.web.people.accounts.models import User
from sidepot.web.people.appearance.looks import look_of
from sidepot.web.people.appearance.models import Appearance


def export(user: User) -> dict[str, str]:
    return look_of(user).chosen()


def adopt(guest: User, user: User) -> None:
    """The account's own choices come first."""
    if Appearance.objects.filter(user=guest).exists():
        Appearance.objects.get_or_create(user=user, defaults=look_of(guest).chosen())
