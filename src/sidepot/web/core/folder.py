"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

from sidepot.errors import SidepotError
from sidepot.files import flush_to_disk
from sidepot.web.core import environment
from sidepot.web.core.faults import FULL, fault_behind


def data_folder() -> Path:
    chosen = environment.read().home
    return chosen.expanduser().absolute() if chosen else user_data_path("sidepot", appauthor=False)


def database_file() -> Path:
    return data_folder() / "sidepot.sqlite3"


def key_file() -> Path:
    return data_folder() / "secret.key"


def secret_key() -> str:
    """The key that signs sessions and encrypts personal details, or "" before the first start."""
    if given := environment.read().secret_key:
        return given
    try:
        return key_file().read_text("utf-8-sig", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SidepotError(f"can't read {key_file()} ({error.strerror})") from error


def last_address() -> str:
    """Where the room was last served, or "" before the first start. The host's commands make links from it."""
    try:
        return (data_folder() / "address.txt").read_text("utf-8", errors="replace").strip()
    except OSError:
        return ""


def keep_address(url: str) -> None:
    if url != last_address():
        with suppress(OSError), private_file(data_folder() / "address.txt") as file:  # a full disk shuts no room
            file.write(url.encode())


def prepare() -> None:
    """Make the folder if it is missing, and prove that it is writable."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(error) from error
    with suppress(OSError):  # a key that was copied in may have lost its mode. There may be none yet
        key_file().chmod(key_file().stat().st_mode & 0o700)


def unwritable(error: OSError) -> SidepotError:
    cure = "free some space" if fault_behind(error) is FULL else "set SIDEPOT_HOME to a folder of yours"
    return SidepotError(f"can't write to the data folder {data_folder()} ({error.strerror}): {cure}")


def make_key() -> None:
    with private_file(key_file()) as file:
        file.write(secrets.token_urlsafe(50).encode())


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read. It takes the place of `path` once it is whole on the disk, or not at all."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".sidepot-", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            flush_to_disk(file)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
