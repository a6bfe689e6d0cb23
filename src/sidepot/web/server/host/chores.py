"""What the host does from a terminal."""

from axes.utils import reset as unlock
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.signing import Signer
from django.db import transaction

from sidepot.errors import SidepotError, quoted
from sidepot.web.people.accounts.forms import username_field
from sidepot.web.people.accounts.models import User
from sidepot.web.server.host.models import KeyCheck


def find(username: str) -> User | None:
    return User.objects.named(username).filter(is_guest=False).first()


def account(username: str) -> User:
    if user := find(username):
        return user
    raise SidepotError(f"no account is called {quoted(username)}")


def only_player() -> User:
    """The room's one account or, where it has none, its one guest."""
    users = list(User.objects.filter(is_guest=False)[:2]) or list(User.objects.all()[:2])
    if len(users) != 1:
        how_many = "several players" if users else "no player yet"
        raise SidepotError(
            f"the room has {how_many}: register in the browser if you have not, and add --account USERNAME"
        )
    return users[0]


def active_account(username: str) -> User:
    user = account(username)
    if not user.is_active:
        raise SidepotError(
            f"{user.username} is suspended, so no password would let them in: tick Active on their page at /admin/"
        )
    return user


def new_account(username: str) -> User:
    """An account that `set_password` will store."""
    if User.objects.named(username).exists():
        raise SidepotError(f"the username {quoted(username)} is taken")
    try:
        return User(username=username_field().clean(username))
    except ValidationError as error:
        raise SidepotError(f"{quoted(username)} can't be a username: {' '.join(error.messages)}") from error


def set_password(user: User, password: str) -> None:
    """This also ends the user's sessions, token and lock-out."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise SidepotError(" ".join(error.messages)) from error
    user.set_password(password)
    user.save()
    user.tokens.all().delete()
    unlock(username=user.username)


def forget_key() -> None:
    """Drop all that the lost key encrypted, so that the present key can take its place."""
    with transaction.atomic():
        User.objects.update(first_name="", last_name="", email="", email_fingerprint="")
        KeyCheck.objects.only("id").delete()
        _sign_guests_sessions_again()


def _sign_guests_sessions_again() -> None:
    """A guest has no other way in. A session is signed and not encrypted, so it can be read without its key."""
    signer = Signer()
    for session in Session.objects.all():
        data = signer.unsign_object(signer.sign(session.session_data.partition(":")[0]))
        if guest := User.objects.filter(pk=data.get(SESSION_KEY), is_guest=True).first():
            data[HASH_SESSION_KEY] = guest.get_session_auth_hash()
            Session.objects.save(session.session_key, data, session.expire_date)
