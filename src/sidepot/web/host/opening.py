"""Gets the data folder and the database ready, for the server and for the host's commands."""

import os

import django
from cryptography.fernet import InvalidToken
from django.core.management import call_command
from django.db import Error, connection
from filelock import FileLock

from sidepot.errors import SidepotError
from sidepot.web import environment, folder


def open_room(*, check_key: bool = True) -> None:
    """Set Django up, bring the tables up to date, and make sure that the key is this database's."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "sidepot.web.settings"
    folder.prepare()
    # Two first starts at once must not make two keys, or each table twice.
    with FileLock(folder.data_folder() / "start.lock", mode=0o600):
        had_key = bool(folder.secret_key())
        if not had_key:
            folder.make_key()
        django.setup()
        try:
            _migrate()
            if check_key:
                _check_key(had_key)
        except Error as error:
            where = (
                "at SIDEPOT_DATABASE_URL" if environment.text("SIDEPOT_DATABASE_URL") else f"in {folder.data_folder()}"
            )
            raise SidepotError(f"can't use the database {where}: {' '.join(str(error).split())}") from error
        finally:
            connection.close()


def _migrate() -> None:
    if connection.vendor == "sqlite" and connection.settings_dict["NAME"] == folder.database_file():
        folder.database_file().touch(mode=0o600)
    if connection.vendor == "mysql" and not connection.introspection.table_names():
        with connection.cursor() as cursor:
            # Older servers default to Latin-1, which can't hold most names.
            cursor.execute("SELECT @@character_set_database")
            if cursor.fetchone()[0] != "utf8mb4":
                cursor.execute("ALTER DATABASE CHARACTER SET utf8mb4")
    call_command("migrate", verbosity=0, skip_checks=True)


def _check_key(had_key: bool) -> None:
    from sidepot.web.host.models import KeyCheck  # models can't be imported before Django is set up

    try:
        KeyCheck.objects.get_or_create(id=1, defaults={"sealed": "sidepot"})
    except InvalidToken:
        if not had_key:
            folder.key_file().unlink()
        source = "SIDEPOT_SECRET_KEY" if environment.text("SIDEPOT_SECRET_KEY") else folder.key_file()
        raise SidepotError(
            f"{source} is {'not the key' if had_key else 'missing: it is the key'} that this database was "
            "encrypted with. Put the original back. If it is lost for good, `sidepot host forget-key` keeps every "
            "account and game, without the names and e-mail addresses"
        ) from None
