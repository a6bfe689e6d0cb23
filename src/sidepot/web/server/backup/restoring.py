"""Brings a backup back. The rows change in one transaction, so a failure leaves the room as it was."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count, groupby, islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, transaction
from django.db.utils import ConnectionHandler

from sidepot.errors import SidepotError
from sidepot.web.core import environment, folder
from sidepot.web.core.faults import fault_behind, own_words
from sidepot.web.server.backup import archive, rows, saving, vendors
from sidepot.web.server.backup.archive import Header, Heading
from sidepot.web.server.backup.saving import Backup
from sidepot.web.server.backup.schema import Schema
from sidepot.web.server.host import crash_marker, opening


@dataclass(frozen=True)
class Restored:
    backup: Backup
    former_room: Path | None  # a backup of what it took the place of
    former_key: Path | None


def restore(path: Path, *, replace: bool = False, while_open: bool = False) -> Restored:
    header, headings = archive.read_header(path), archive.read_headings(path)
    former_key = folder.secret_key()
    if former_key != header.key and environment.read().secret_key:
        raise SidepotError("SIDEPOT_SECRET_KEY is not this backup's key: unset it, and the backup brings its own")
    opening.set_up_django(header.key)  # a migration may read the encrypted fields
    schema = _schema_of(path, header, headings)
    with opening.start_lock(), opening.database_in_words(), ExitStack() as scratch:
        if crash_marker.living() or vendors.others_connected():
            _require_leave(while_open, same_key=former_key == header.key)
        has_players = opening.has_tables() and get_user_model().objects.exists()
        if has_players and not replace:
            raise SidepotError(
                f"the database {opening.whereabouts()} holds a room: add --replace to put the backup in its place"
            )
        source = path
        if not schema.current:
            place = Path(scratch.enter_context(TemporaryDirectory(prefix="restore-", dir=folder.data_folder())))
            newer = _brought_up_to_date(path, schema, headings, header.key, place)
            source, schema, headings = newer.path, Schema(newer.header.migrations), archive.read_headings(newer.path)
        former_room = saving.write(_keepsake(".backup"), former_key).path if has_players else None
        opening.migrate()
        with _changing_key(former_key, header.key) as kept_key:
            counts = _load(source, schema, headings)
    return Restored(Backup(path, header, counts), former_room, kept_key)


def _schema_of(path: Path, header: Header, headings: list[Heading]) -> Schema:
    schema = Schema(header.migrations)
    if schema.too_new:
        raise archive.too_new(path, header.release)
    expected = {table: sorted(rows.fields_of(model)) for table, model in schema.models.items()}
    if not headings or {heading.table: sorted(heading.columns) for heading in headings} != expected:
        raise archive.damaged(path, "its tables are not those of its release")
    return schema


def _require_leave(while_open: bool, same_key: bool) -> None:
    busy = "the room is open, or something else is using its database"
    if not same_key:  # it would go on encrypting with the old one
        raise SidepotError(f"{busy}: stop that first, since this backup has another key")
    if not while_open:
        raise SidepotError(f"{busy}: stop that first, or add --while-open")


def _keepsake(suffix: str) -> Path:
    names = (f"before-restore-{saving.stamp()}{'+' * nth}{suffix}" for nth in count())
    return next(path for name in names if not (path := folder.data_folder() / name).exists())


@contextmanager
def _changing_key(old: str, new: str) -> Iterator[Path | None]:
    """The new key is on the disk before the rows change, and takes the old one's place just after."""
    if old == new:
        yield None
        return
    kept = _keepsake(".key") if old else None
    with folder.private_file(folder.key_file()) as file:
        file.write(new.encode())
        file.flush()
        if kept:  # it may be another database's
            with folder.private_file(kept) as copy:
                copy.write(old.encode())
        yield kept


def _brought_up_to_date(path: Path, schema: Schema, headings: list[Heading], key: str, place: Path) -> Backup:
    """An older backup is migrated in a SQLite file of its own, since MariaDB can't undo a change to a table."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": place / "room.sqlite3", "OPTIONS": options}
    # As the default database, so that no migration can reach the real one.
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: sqlite})[DEFAULT_DB_ALIAS]
    try:
        schema.build()
        _load(path, schema, headings)
        opening.migrate()
        return saving.write(place / "newer.backup", key)
    finally:
        connection.close()
        connections[DEFAULT_DB_ALIAS] = real


def _load(path: Path, schema: Schema, headings: list[Heading]) -> dict[str, int]:
    """Takes the place of every row. Gives their number, by table."""
    for heading in headings:
        if counter := schema.models[heading.table]._meta.auto_field:
            vendors.skip_ids(heading.table, str(counter.column), heading.last_id)
    columns = {heading.table: heading.columns for heading in headings}
    counts = dict.fromkeys(columns, 0)
    with connection.constraint_checks_disabled(), transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(columns)))
        connection.disable_constraint_checking()  # MariaDB's flush switches it on
        for table, lines in groupby(archive.read_rows(path), itemgetter(0)):
            model = schema.models[table]
            while batch := [row for _, row in islice(lines, rows.batch_size(model))]:
                with _refusal_named(path, f"the table {table}"):
                    rows.insert(model, columns[table], batch)
                counts[table] += len(batch)
        with _refusal_named(path, "the links between the tables"):
            connection.check_constraints()
    return counts


@contextmanager
def _refusal_named(path: Path, part: str) -> Iterator[None]:
    try:
        yield
    except (Error, ValidationError, ValueError, TypeError, OverflowError) as error:
        if fault_behind(error):
            raise
        raise SidepotError(
            f"this database can't take {part} in {path}, so nothing was changed: {own_words(error)}"
        ) from error
