"""Letting people and programs in without a form."""

import hashlib
import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest

from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts.absence import stays
from sidepot.web.people.accounts.access import SignInNeededError
from sidepot.web.people.accounts.models import Token, User

_WANTED = {"id", "username", "is_guest", "is_active", "kept_until"}
_KNOWN = [field.name for field in User._meta.fields if field.name in _WANTED]  # `from_db` needs the model's order
_OWNERS = Token.objects.values_list(*(f"user__{name}" for name in _KNOWN))


def create_guest() -> User:
    guest = User(username=f"guest-{secrets.token_hex(8)}", is_guest=True)
    guest.set_unusable_password()
    guest.save()
    return guest


def admit(request: HttpRequest) -> User:
    """The browser's user; a stranger is signed in as a new guest, or sent to sign in where guests are off."""
    if isinstance(request.user, User):
        return request.user
    if not settings.GUESTS:
        raise SignInNeededError
    quotas.GUESTS.spend(request)
    guest = create_guest()
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[-1])
    stays.fit_session(request)
    return guest


def issue_token(user: User) -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=digest(token))
    return token


def owner_of(token: str) -> User | None:
    """Every request of a program asks this, so the rest of the user is read only if it is used."""
    rows = _OWNERS.filter(digest=digest(token))
    user = User.from_db(DEFAULT_DB_ALIAS, _KNOWN, rows[0]) if rows else None
    if user is None or not is_welcome(user):
        return None
    stays.extend(user)
    return user


def is_welcome(user: User) -> bool:
    return user.is_active and (settings.GUESTS or not user.is_guest)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
