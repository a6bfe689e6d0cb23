"""Faults of the machine under the room: its disk, its database and its key. Each is told apart, and put in words."""

import errno
import sqlite3
from dataclasses import dataclass

from cryptography.fernet import InvalidToken
from django.db import Error, InterfaceError


@dataclass(frozen=True)
class Fault:
    what: str
    cure: str  # for the host


FULL = Fault("the room's disk is full", "Free some space")
UNWRITABLE = Fault("the room can't write to its database", "See whether its disk is full or read-only")
GONE = Fault("the room's database does not answer", "See that it is running and can be reached")
BUSY = Fault("the room's database is busy", "If this lasts, see what else is using it")
DAMAGED = Fault("the room's database is damaged", "Stop the room, and bring a backup back with `sidepot restore`")
WRONG_KEY = Fault("the room's key does not fit its database", "Start the room again, with the database's own key")

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    **dict.fromkeys([sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN], UNWRITABLE),
    **dict.fromkeys([sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED], BUSY),
    **dict.fromkeys([sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB], DAMAGED),
}
# By SQLSTATE, or by its class.
_POSTGRESQL = {
    "53100": FULL,
    **dict.fromkeys(["25006", "58"], UNWRITABLE),
    **dict.fromkeys(["08", "57"], GONE),
    **dict.fromkeys(["40", "53", "55P03", "57014"], BUSY),
    **dict.fromkeys(["XX001", "XX002"], DAMAGED),
}
_MYSQL = {
    **dict.fromkeys([1021, 1114], FULL),
    **dict.fromkeys([1026, 1030, 1290, 1836], UNWRITABLE),
    **dict.fromkeys([1044, 1045, 1049, 1053, 1317, 1927, 2002, 2003, 2006, 2013, 4031], GONE),
    **dict.fromkeys([1040, 1203, 1205, 1213], BUSY),
}


def fault_behind(error: BaseException | None) -> Fault | None:
    """None for all else, such as a mistake in a query, which deserves its traceback."""
    if isinstance(error, InvalidToken):
        return WRONG_KEY
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if isinstance(error, InterfaceError):
        return GONE
    return _of_driver(error.__cause__) if isinstance(error, Error) and error.__cause__ else None


def _of_driver(error: BaseException) -> Fault | None:
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if type(error).__module__.startswith("pymysql"):
        return _MYSQL.get(error.args[0]) if error.args else None
    if state := getattr(error, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    # The server said nothing, so there is no SQLSTATE.
    return GONE if type(error).__name__ in ("OperationalError", "ConnectionTimeout") else None


def own_words(error: BaseException) -> str:
    """What the system or the database said, on one line."""
    said = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(said.split())[:300].rstrip(".?") or type(error).__name__
