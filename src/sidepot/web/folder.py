"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from sidepot.errors import SidepotError


def data_folder() -> Path:
    chosen = os.environ.get("SIDEPOT_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("sidepot", appauthor=False)


def database_file() -> Path:
    return data_folder() / "sidepot.sqlite3"


def secret_key() -> str:
    """The key that signs sessions, or "" before the first start."""
    file = data_folder() / "secret.key"
    return file.read_text().strip() if file.is_file() else ""


def prepare() -> None:
    """Make the folder, its key and an empty database where they are missing."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Made on every start, which proves that the folder is writable. Only its owner can read it.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        if secret_key():
            Path(draft.name).unlink()
        else:
            Path(draft.name).replace(folder / "secret.key")
        database_file().touch(mode=0o600)
    except OSError as error:
        raise SidepotError(
            f"can't write to the data folder {folder} ({error.strerror}): set SIDEPOT_HOME to a folder of yours"
        ) from error
