"""What Django has no one way to ask of SQLite, PostgreSQL, MariaDB and MySQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

_SNAPSHOT = {
    "sqlite": ["BEGIN DEFERRED"],  # Django's own would be IMMEDIATE here, and hold up every player
    "postgresql": ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"],
    "mysql": ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT"],
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the database as of one moment, and no writer waits."""
    try:
        for statement in _SNAPSHOT[connection.vendor]:
            _run(statement)
        yield
    finally:
        connection.close()


def last_id(table: str, column: str) -> int:
    """The highest that this automatic column has given out."""
    if connection.vendor == "sqlite":
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    elif connection.vendor == "postgresql":
        found = _run("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)", table, column)
    else:
        if not getattr(connection, "mysql_is_mariadb", False):
            _run("SET SESSION information_schema_stats_expiry = 0")  # or MySQL gives a figure up to a day old
        here = "table_schema = DATABASE() AND table_name = %s"
        found = _run(f"SELECT auto_increment - 1 FROM information_schema.tables WHERE {here}", table)
    return int(found or 0)


def skip_ids(table: str, column: str, last: int) -> None:
    """Have new rows numbered above `last`. It never goes back, so it need not be undone, and can't be in MariaDB."""
    if last <= last_id(table, column):
        return
    if connection.vendor == "sqlite":
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)
    elif connection.vendor == "postgresql":
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table, column, last)
    else:
        _run(f"ALTER TABLE {connection.ops.quote_name(table)} AUTO_INCREMENT = {last + 1:d}")


def others_connected() -> bool:
    """A room on another machine, perhaps. SQLite can't tell."""
    if connection.vendor == "postgresql":
        others = "datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        return bool(_run(f"SELECT COUNT(*) FROM pg_stat_activity WHERE {others}"))
    if connection.vendor == "mysql":
        others = "db = DATABASE() AND id <> CONNECTION_ID()"
        return bool(_run(f"SELECT COUNT(*) FROM information_schema.processlist WHERE {others}"))
    return False


def _run(statement: str, *parameters: str | int) -> Any:
    """Gives the first value of its answer, if it has one."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None
