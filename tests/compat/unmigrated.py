"""Lays a backup out in an empty database with the tables of its own release, as that release's room had it.

A restore would migrate it first, in SQLite. This leaves the migrations to the database itself, as an upgrade does.
"""

import json
import sys
from pathlib import Path

from django.db import connection

from sidepot.web.server.backup import archive, restoring
from sidepot.web.server.backup.schema import Schema
from sidepot.web.server.host import opening


def lay_out(backup):
    """Gives the number of rows, by table."""
    opening.set_up_django()
    schema = Schema(archive.read_header(backup).migrations)
    if connection.vendor == "mysql":
        with connection.cursor() as cursor:
            cursor.execute("ALTER DATABASE CHARACTER SET utf8mb4")  # as a room's first start does
    schema.build()
    return restoring._load(backup, schema, archive.read_headings(backup))


if __name__ == "__main__":
    print(json.dumps(lay_out(Path(sys.argv[1]))))
