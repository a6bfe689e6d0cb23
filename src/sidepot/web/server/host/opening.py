"""Gets the data folder and the database ready, for the server and for the host's commands."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from cryptography.fernet import InvalidToken
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from sidepot.errors import SidepotError
from sidepot.web.core import environment, folder
from sidepot.web.core.faults import DAMAGED, fault_behind, own_words
from sidepot.web.server.host.new_tables import create_if_empty


def open_room(*, check_key: bool = True) -> None:
    """Set Django up, bring the tables up to date, and make sure that the key is this database's."""
    with start_lock():
        had_key = bool(folder.secret_key())
        if not had_key:
            folder.make_key()
        set_up_django()
        with database_in_words():
            if check_key and has_tables():  # first, so that no migration runs under the wrong key
                _require_own_key(had_key)
            create_if_empty()
            migrate()
            if check_key:
                from sidepot.web.server.host.models import KeyCheck  # models can't be imported before Django is set up

                KeyCheck.objects.get_or_create(id=1, defaults={"sealed": "sidepot"})


@contextmanager
def start_lock() -> Iterator[None]:
    """Two first starts at once must not make two keys, or each table twice, and none may start during a restore."""
    folder.prepare()
    try:
        with FileLock(folder.data_folder() / "start.lock", mode=0o600):
            if not environment.read().database_url:
                folder.database_file().touch(mode=0o600)
            yield
    except OSError as error:
        raise folder.unwritable(error) from error


def set_up_django(key: str | None = None) -> None:
    """`key` takes the place of the room's own."""
    if apps.ready:
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "sidepot.web.settings"
    if key:
        settings.SECRET_KEY = key
    django.setup()


def whereabouts() -> str:
    return "at SIDEPOT_DATABASE_URL" if environment.read().database_url else f"in {folder.data_folder()}"


@contextmanager
def database_in_words() -> Iterator[None]:
    """Around a command's use of the database."""
    try:
        yield
    except Error as error:
        fault = fault_behind(error)
        cure = f". {fault.cure}" if fault else ""
        if fault is DAMAGED and connection.vendor == "sqlite":
            name = connection.settings_dict["NAME"]
            cure = f". Move {name} away, with its -wal and -shm files, and run `sidepot restore` on a backup"
        raise SidepotError(f"can't use the database {whereabouts()}: {own_words(error)}{cure}") from error
    finally:
        connection.close()


def has_tables() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # asking would make the file
    return {"host_keycheck", "accounts_user"} <= set(connection.introspection.table_names())


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if unknown(executor.loader.applied_migrations, executor.loader):
        raise too_new()
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # Django's command would take as long again as the rest of the start
    if connection.vendor == "mysql" and not connection.introspection.table_names():
        with connection.cursor() as cursor:
            # Older servers default to Latin-1, which can't hold most names.
            cursor.execute("SELECT @@character_set_database")
            if cursor.fetchone()[0] != "utf8mb4":
                cursor.execute("ALTER DATABASE CHARACTER SET utf8mb4")
    call_command("migrate", verbosity=0, skip_checks=True)


def unknown(migrations: Iterable[tuple[str, str]], loader: MigrationLoader) -> set[tuple[str, str]]:
    """Those that only a later release has."""
    squashed = {tuple(key) for migration in loader.disk_migrations.values() for key in migration.replaces}
    return {key for key in migrations if key not in loader.disk_migrations and key not in squashed}


def too_new() -> SidepotError:
    return SidepotError(
        f"a newer sidepot has used the database {whereabouts()}: upgrade this one, or restore an older backup "
        "into an empty database"
    )


def key_fits() -> bool:
    from sidepot.web.server.host.models import KeyCheck

    try:
        KeyCheck.objects.values_list("sealed").first()
    except InvalidToken:
        return False
    return True


def require_key() -> None:
    if not (present := bool(folder.secret_key())) or not key_fits():
        raise _wrong_key(present)


def _require_own_key(had_key: bool) -> None:
    if not key_fits():
        if not had_key:
            folder.key_file().unlink()
        raise _wrong_key(had_key)


def _wrong_key(present: bool) -> SidepotError:
    source = "SIDEPOT_SECRET_KEY" if environment.read().secret_key else folder.key_file()
    return SidepotError(
        f"{source} is {'not the key' if present else 'missing: it is the key'} that this database was "
        "encrypted with. Put the original back. If it is lost for good, `sidepot host forget-key` keeps every "
        "account and game, without the names and e-mail addresses"
    )
