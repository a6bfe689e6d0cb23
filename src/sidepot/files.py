"""Writing a file whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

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
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InvalidError(f"can't write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
