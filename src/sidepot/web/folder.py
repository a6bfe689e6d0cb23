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


def key_file() -> Path:
    return data_folder() / "secret.key"


def secret_key() -> str:
    """The key that signs sessions and encrypts personal details, or "" before the first start."""
    if given := os.environ.get("SIDEPOT_SECRET_KEY", "").strip():
        if len(given) < 32:
            raise SidepotError("SIDEPOT_SECRET_KEY must be at least 32 random characters")
        return given
    try:
        return key_file().read_text("utf-8-sig", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SidepotError(f"can't read {key_file()} ({error.strerror})") from error


def prepare() -> None:
    """Make the folder if it is missing, and prove that it is writable."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SidepotError(
            f"can't write to the data folder {folder} ({error.strerror}): set SIDEPOT_HOME to a folder of yours"
        ) from error


def make_key() -> None:
    """Only its owner can read it, and it is whole on the disk before anything is encrypted with it."""
    with tempfile.NamedTemporaryFile("w", dir=data_folder(), delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(key_file())
