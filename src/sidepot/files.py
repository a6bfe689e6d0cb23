"""Writing a file whole, and keeping the one that had its name."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, BinaryIO

from sidepot.errors import InvalidError

_LONGEST_KEPT_NAME = 60  # characters: at four bytes each, there is room left for a suffix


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


def set_aside(path: Path) -> Path | None:
    """Renames a file that is in the way to NAME.1.bak, or the next that is free. None where nothing would be lost."""
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 (`is_symlink` can raise)
    try:
        if not target.is_file() or not target.stat().st_size:
            return None
        names = (target.with_name(f"{target.name[:_LONGEST_KEPT_NAME]}.{number}.bak") for number in count(1))
        return target.rename(next(name for name in names if not os.path.lexists(name)))
    except OSError as error:
        raise InvalidError(f"can't write {path}: {error.strerror}") from None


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
