"""Each server keeps a mark in the data folder until a clean stop.

The system drops the lock beside it when the process dies, which tells a dead server's mark from a live one's.
"""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sidepot.web.core import folder


@contextmanager
def running() -> Iterator[None]:
    mark = folder.data_folder() / f"{secrets.token_hex(8)}.running"
    with ExitStack() as held:
        try:
            held.enter_context(_lock(mark))
            mark.touch(mode=0o600)
        except OSError as error:
            raise folder.unwritable(error) from error
        yield
        mark.unlink(missing_ok=True)
    remove(mark)


def living() -> list[Path]:
    return [mark for mark in _all() if _is_held(mark)]


def dead() -> list[Path]:
    return [mark for mark in _all() if not _is_held(mark)]


def remove(mark: Path) -> None:
    mark.unlink(missing_ok=True)
    mark.with_suffix(".lock").unlink(missing_ok=True)


def _all() -> list[Path]:
    return list(folder.data_folder().glob("*.running"))


def _lock(mark: Path) -> FileLock:
    return FileLock(mark.with_suffix(".lock"), mode=0o600)


def _is_held(mark: Path) -> bool:
    try:
        with _lock(mark).acquire(timeout=0):
            return False
    except Timeout:
        return True
