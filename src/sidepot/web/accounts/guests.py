"""Letting people and programs in without a form."""

import hashlib
import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from sidepot.web.accounts.models import Token, User


def create_guest() -> User:
    guest = User(username=f"guest-{secrets.token_hex(8)}", is_guest=True)
    guest.set_unusable_password()
    guest.save()
    return guest


def admit(request: HttpRequest) -> User:
    """The browser's user; a stranger is signed in as a new guest."""
    if isinstance(request.user, User):
        return request.user
    guest = create_guest()
    login(request, guest)
    return guest


def issue_token(user: User) -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=_digest(token))
    return token


def owner_of(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
