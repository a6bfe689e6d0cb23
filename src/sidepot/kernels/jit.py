"""Compiles kernels with Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import numba
from numba.core import event

from sidepot.kernels.cache import enable_caching

Function = TypeVar("Function", bound=Callable[..., object])

# Sums may be reordered, which lets them vectorise.
_OPTIONS = {"error_model": "numpy", "fastmath": {"reassoc", "nsz"}, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiles on first call. Kernels release the GIL, so threads can share the work."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    enable_caching(compiled, function.__module__)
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
