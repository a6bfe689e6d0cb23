"""Compiles kernels with Numba, and keeps the machine code between runs."""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import numba
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., object])

# Sums may be reordered, which lets them vectorise.
_OPTIONS = {"error_model": "numpy", "fastmath": {"reassoc", "nsz"}, "no_cfunc_wrapper": True}
_IMPORT = re.compile(rb"^from (sidepot[\w.]*) import", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compiles on first call. Kernels release the GIL, so threads can share the work."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    home = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("sidepot", appauthor=False))
    # Numba notices a change only in the kernel's own file, so the folder's name covers all that the file imports.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(home / _fingerprint(function.__module__))
    try:
        compiled.enable_caching()
    except (AttributeError, RuntimeError):
        pass  # compiling is switched off, or no folder is writable
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A helper that only kernels call. It counts no references to arrays, and so it can't make one."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function))


@contextmanager
def compiling_time() -> Iterator[Callable[[], float]]:
    """Gives the seconds spent inside the block on compiling kernels, or loading them."""
    listener = event.TimingListener()
    with event.install_listener("numba:compiler_lock", listener):
        yield lambda: listener.duration if listener.done else 0.0


@cache
def _fingerprint(module: str) -> str:
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    imported = [_fingerprint(name.decode()) for name in _IMPORT.findall(source)]
    return hashlib.sha256(source + "".join(imported).encode()).hexdigest()[:16]
