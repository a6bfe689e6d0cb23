"""Keeps kernels' machine code between runs, and throws it away if it is damaged.

Numba takes no lock on its cache and trusts what it finds there: a file cut short by a power cut aborts the process. So
each module's folder has a lock, held while Numba saves, and a list of checksums, checked before Numba loads.
"""

import hashlib
import re
import sys
import threading
import zlib
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core import event

from sidepot.kernels.home import cache_home

_IMPORT = re.compile(rb"^from (sidepot[\w.]*) import", re.MULTILINE)
_CACHE_FILES = "*.nb[ic]"  # Numba's indexes and code

_folders: dict[object, Path] = {}  # by kernel


def enable_caching(compiled: Any, module: str) -> None:
    """Does nothing where the cache can't be written to: the kernel is then compiled in every run."""
    if numba.config.DISABLE_JIT or (folder := _checked_folder(module)) is None:
        return
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    _folders[compiled] = folder


@cache
def _checked_folder(module: str) -> Path | None:
    folder = cache_home() / _fingerprint(module)
    try:
        with FileLock(folder / "lock"):
            _empty_if_damaged(folder)
    except OSError:
        return None
    return folder


@cache
def _fingerprint(module: str) -> str:
    """Numba notices a change only in the kernel's own file, so this covers all that the file imports."""
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    imported = [_fingerprint(name.decode()) for name in _IMPORT.findall(source)]
    return hashlib.sha256(source + "".join(imported).encode()).hexdigest()[:16]


def _checksums(folder: Path) -> bytes:
    files = sorted(folder.rglob(_CACHE_FILES))
    return "".join(f"{zlib.crc32(file.read_bytes()):08x} {file.name}\n" for file in files).encode()


def _record_checksums(folder: Path) -> None:
    (folder / "checksums").write_bytes(_checksums(folder))


def _empty_if_damaged(folder: Path) -> None:
    recorded = folder / "checksums"
    if not recorded.exists() or recorded.read_bytes() != _checksums(folder):
        for file in list(folder.rglob(_CACHE_FILES)):
            file.unlink()
        _record_checksums(folder)


class _Saving(threading.local):
    """Numba saves a kernel after its compile event ends, and before it lets go of its compiler lock."""

    def __init__(self) -> None:
        self.afterwards = ExitStack()


_saving = _Saving()


class _BeforeSave(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        pass

    def on_end(self, compiling: event.Event) -> None:
        if folder := _folders.get(compiling.data["dispatcher"]):
            _saving.afterwards.enter_context(FileLock(folder / "lock"))
            _empty_if_damaged(folder)
            _saving.afterwards.callback(_record_checksums, folder)


class _AfterSave(event.Listener):  # type: ignore[misc]
    def on_start(self, locking: event.Event) -> None:
        pass

    def on_end(self, locking: event.Event) -> None:
        with suppress(OSError):  # without its checksums, the folder is emptied at the next start
            _saving.afterwards.close()


event.register("numba:compile", _BeforeSave())
event.register("numba:compiler_lock", _AfterSave())
