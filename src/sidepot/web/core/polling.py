"""Spares an idle room most of its polls."""

from time import monotonic

from django.db import connection

_ANYWAY_SECONDS = 2


class Lookout:
    """For one thread. SQLite can say that no other connection has written, for far less than a query costs."""

    def __init__(self) -> None:
        self._data_version: int | None = None
        self._anyway_at = 0.0

    def worth_a_poll(self) -> bool:
        """Also every two seconds, for what time alone changes, and since a new connection counts afresh."""
        if connection.vendor != "sqlite":
            return True
        with connection.cursor() as cursor:
            (found,) = cursor.execute("PRAGMA data_version").fetchone()
        if found == self._data_version and monotonic() < self._anyway_at:
            return False
        self._data_version, self._anyway_at = found, monotonic() + _ANYWAY_SECONDS
        return True
