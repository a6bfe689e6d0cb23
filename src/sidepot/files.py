"""Writing a file whole."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from sidepot.errors import InvalidError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Gives a draft to write. However the program is stopped, the file is the old one or the new one."""
    require_replaceable(path)
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".sidepot-{secrets.token_hex(6)}.part")  # the file's own name may leave no room
    try:
        with draft.open("xb") as file:
            yield file
            flush_to_disk(file)
        draft.replace(target)
    except OSError as error:
        raise InvalidError(f"can't write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where that leaves it in the drive's cache
        import fcntl

        with suppress(OSError):  # a network's file system can do no more
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def require_replaceable(path: Path) -> None:
    """Worth asking before long work, so that a slip in the name does not cost it."""
    try:
        if path.is_dir():
            raise InvalidError(f"can't write {path}: it is a folder")
        if path.exists() and not path.is_file():
            raise InvalidError(f"can't write {path}: it is not an ordinary file")
        if not path.parent.is_dir():
            raise InvalidError(f"can't write {path}: there is no folder {path.parent}")
    except OSError as error:
        raise InvalidError(f"can't write {path}: {error.strerror}") from None
