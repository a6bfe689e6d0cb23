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


def owners(credentials: Collection[Credential]) -> dict[Credential, int]:
    """The user's id, for each that a request could use now."""
    tokens = [each for each in credentials if each.is_token]
    sessions = [each for each in credentials if not each.is_token]
    return (_of_tokens(tokens) if tokens else {}) | (_of_sessions(sessions) if sessions else {})


def _of_tokens(tokens: list[Credential]) -> dict[Credential, int]:
    by_digest = {guests.digest(token.secret): token for token in tokens}
    rows = Token.objects.filter(digest__in=by_digest, user__is_active=True)
    return {
        by_digest[digest]: user_id
        for digest, user_id, is_guest in rows.values_list("digest", "user", "user__is_guest")
        if settings.GUESTS or not is_guest
    }


def _of_sessions(sessions: list[Credential]) -> dict[Credential, int]:
    rows = Session.objects.filter(session_key__in=[each.secret for each in sessions], expire_date__gt=timezone.now())
    claims = {key: _claim(data) for key, data in rows.values_list("session_key", "session_data")}
    users = User.objects.filter(pk__in={user_id for user_id, _ in claims.values()}, is_active=True)
    # Changing a password ends the other sessions, by this hash.
    hashes = {
        user.pk: user.get_session_auth_hash()
        for user in users.only("password", "is_guest")
        if settings.GUESTS or not user.is_guest
    }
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
