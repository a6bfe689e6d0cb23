import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

OPEN = "from sidepot.web.server.host import opening; {}opening.open_room()"
BY_MIGRATIONS = "opening.create_if_empty = lambda: None; "


def opened(home, before=""):
    env = os.environ | {"SIDEPOT_HOME": str(home), "SIDEPOT_DATABASE_URL": ""}
    subprocess.run([sys.executable, "-c", OPEN.format(before)], env=env, check=True)
    with closing(sqlite3.connect(home / "sidepot.sqlite3")) as database:
        tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {name: described(database, name, sql) for name, sql in tables if name != "sqlite_sequence"}
        return found | {"applied": set(database.execute("SELECT app, name FROM django_migrations"))}


def described(database, table, sql):
    """But for the order of columns, and the names that Django makes up for indexes."""

    def rows(query, *values):
        return sorted(database.execute(query, values), key=repr)

    indexes = [
        (
            re.sub(r"^sqlite_autoindex.*|.*_[0-9a-f]{8}(_uniq)?$", "", name),
            unique,
            partial,
            rows('SELECT seqno, name, "desc" FROM pragma_index_xinfo(?) WHERE key', name),
        )
        for name, unique, partial in rows('SELECT name, "unique", partial FROM pragma_index_list(?)', table)
    ]
    return {
        "columns": rows('SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)', table),
        "keys": rows('SELECT "table", "from", "to" FROM pragma_foreign_key_list(?)', table),
        "indexes": sorted(indexes, key=repr),
        "constraints": (sql.count("CHECK"), sorted(re.findall(r'CONSTRAINT "(\w+)"', sql))),
        "rows": rows(f'SELECT count(*) FROM "{table}"'),
    }


@pytest.mark.slow
def test_a_new_database_is_what_its_migrations_would_make(tmp_path):
    assert opened(tmp_path / "direct") == opened(tmp_path / "migrated", BY_MIGRATIONS)
