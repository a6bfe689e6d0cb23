"""Whose sessions and tokens these are. It is asked before each message of a socket, and each API request of a page."""

from collections.abc import Collection
from functools import lru_cache

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from sidepot.web.core.live.hub import Credential
from sidepot.web.people.accounts import guests
from sidepot.web.people.accounts.models import Token, User

# Built once: the ORM takes longer to find columns than the database takes to read them.
_TOKENS = Token.objects.filter(user__is_active=True).values_list("digest", "user", "user__is_guest")
_SESSIONS = Session.objects.values_list("session_key", "session_data", "expire_date")
_WANTED = {"id", "password", "username", "is_guest", "is_active", "kept_until", "owed_restart_notice"}
_KNOWN = [field.name for field in User._meta.fields if field.name in _WANTED]  # `from_db` needs the model's order
_USERS = User.objects.values_list(*_KNOWN)


def owners(credentials: Collection[Credential]) -> dict[Credential, int]:
    """The user's id, for each that a request could use now."""
    tokens = [each for each in credentials if each.is_token]
    sessions = [each for each in credentials if not each.is_token]
    return (_of_tokens(tokens) if tokens else {}) | (_of_sessions(sessions) if sessions else {})


def _of_tokens(tokens: list[Credential]) -> dict[Credential, int]:
    by_digest = {guests.digest(token.secret): token for token in tokens}
    return {
        by_digest[digest]: user_id
        for digest, user_id, is_guest in _TOKENS.filter(digest__in=by_digest)
        if settings.GUESTS or not is_guest
    }


def _of_sessions(sessions: list[Credential]) -> dict[Credential, int]:
    found = session_owners([each.secret for each in sessions])
    return {Credential(key, is_token=False): user.pk for key, user in found.items()}


def session_owners(keys: Collection[str]) -> dict[str, User]:
    """By key, as Django's `get_user` finds them at twice the cost. The rest of a user is read only if it is used."""
    rows, now = _SESSIONS.filter(session_key__in=keys), timezone.now()
    claims = {key: _claim(data) for key, data, expiry in rows if expiry > now}
    claimed = _USERS.filter(id__in={user_id for user_id, _ in claims.values()})
    users = (User.from_db(DEFAULT_DB_ALIAS, _KNOWN, row) for row in claimed)
    welcome = {user.pk: user for user in users if guests.is_welcome(user)}
    return {
        key: welcome[user_id]
        for key, (user_id, signed_in_with) in claims.items()
        if user_id in welcome and constant_time_compare(signed_in_with, _hash(welcome[user_id].password))
    }


@lru_cache(4096)
def _claim(session_data: str) -> tuple[int, str]:
    """The user's id, or 0 for a stranger, and the hash of their password at signing in."""
    session = SessionStore().decode(session_data)
    return int(session.get(SESSION_KEY, 0)), session.get(HASH_SESSION_KEY, "")


@lru_cache(4096)
def _hash(password: str) -> str:
    """By this, changing a password ends the other sessions."""
    return User(password=password).get_session_auth_hash()
