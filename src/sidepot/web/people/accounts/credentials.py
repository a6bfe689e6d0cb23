"""Whose sessions and tokens these are, for many sockets at once. It is asked again before each of their messages."""

from collections.abc import Collection
from functools import lru_cache

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from sidepot.web.core.live.hub import Credential
from sidepot.web.people.accounts import guests
from sidepot.web.people.accounts.models import Token, User

# Built once: the ORM takes longer to find columns than the database takes to read them.
_TOKENS = Token.objects.filter(user__is_active=True).values_list("digest", "user", "user__is_guest")
_SESSIONS = Session.objects.values_list("session_key", "session_data", "expire_date")
_USERS = User.objects.filter(is_active=True).values_list("id", "password", "is_guest")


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
    rows, now = _SESSIONS.filter(session_key__in=[each.secret for each in sessions]), timezone.now()
    claims = {key: _claim(data) for key, data, expiry in rows if expiry > now}
    users = _USERS.filter(id__in={user_id for user_id, _ in claims.values()})
    hashes = {user_id: _hash(password) for user_id, password, is_guest in users if settings.GUESTS or not is_guest}
    return {
        Credential(key, is_token=False): user_id
        for key, (user_id, claimed) in claims.items()
        if user_id in hashes and constant_time_compare(claimed, hashes[user_id])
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
