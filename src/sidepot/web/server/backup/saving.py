"""Makes a backup. It changes nothing in the room, not even to bring its tables up to date."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from sidepot.errors import SidepotError
from sidepot.web.core import folder
from sidepot.web.server.backup import archive, rows, vendors
from sidepot.web.server.backup.archive import Header, Heading, Row
from sidepot.web.server.backup.schema import Schema
from sidepot.web.server.host import opening


@dataclass(frozen=True)
class Backup:
    path: Path
    header: Header
    rows: dict[str, int]  # by table


def back_up(path: Path, *, replace: bool = False) -> Backup:
    """In a folder, the file is named for the time. A new name with no ending is a folder to make."""
    if not path.suffix and not os.path.lexists(path):
        try:
            path.mkdir(mode=0o700)
        except OSError as error:
            raise SidepotError(f"can't make the folder {path} ({error.strerror})") from None
    if path.is_dir():
        path /= f"sidepot-{stamp()}.backup"
    if path.exists():
        _require_replaceable(path, replace)
    opening.set_up_django()
    with opening.database_in_words():
        if not opening.has_tables():
            raise SidepotError(f"there is no room to back up: the database {opening.whereabouts()} is not yet made")
        opening.require_key()
        return write(path, folder.secret_key())


def write(path: Path, key: str) -> Backup:
    with vendors.snapshot():
        schema = Schema(MigrationRecorder(connection).applied_migrations())
        if schema.too_new:
            raise opening.too_new()
        header = Header.now(key, schema.migrations)
        return Backup(path, header, archive.write(path, header, _tables(schema)))


def stamp() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def _tables(schema: Schema) -> Iterator[tuple[Heading, Iterator[Row]]]:
    for table, model in sorted(schema.models.items()):
        counter = model._meta.auto_field
        last_id = vendors.last_id(table, str(counter.column)) if counter else 0
        yield Heading(table, list(rows.fields_of(model)), last_id), rows.read(model)


def _require_replaceable(path: Path, replace: bool) -> None:
    try:
        is_backup = path.is_file() and archive.read_header(path)
    except SidepotError:
        is_backup = False
    if not is_backup:
        raise SidepotError(f"{path} exists, and is not a backup: choose another name")
    if not replace:
        raise SidepotError(f"{path} exists: choose another name, or add --replace")
