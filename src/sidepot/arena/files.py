"""Files that a long run keeps as it goes."""

import os
from contextlib import suppress
from pathlib import Path

from sidepot.errors import InvalidError


def write_whole(path: Path, data: bytes) -> None:
    """However the run is stopped, the file is the old one or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InvalidError(f"can't write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
