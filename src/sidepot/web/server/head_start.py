"""A process compiles one kernel at a time. So while a room first opens, another compiles a hint's largest."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sidepot import __version__
from sidepot.kernels.home import cache_home
from sidepot.kernels.threads import all_cores
from sidepot.web.core import environment

_compilers: list[subprocess.Popen[bytes]] = []
_DONE = f"head-start-{__version__}"  # a file in the cache, which spares later starts the process


@contextmanager
def compiling() -> Iterator[None]:
    """If that process fails, the room only compiles the kernel itself."""
    with suppress(OSError):
        if environment.read().warm_up and all_cores() > 1 and not (cache_home() / _DONE).exists():
            command = [sys.executable, "-P", "-m", "sidepot.solver.preflop.precompile"]
            _compilers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    try:
        yield
    finally:
        for compiler in _compilers:
            compiler.terminate()
            compiler.wait()


def wait() -> None:
    for compiler in _compilers:
        if compiler.wait() == 0:
            with suppress(OSError):
                (cache_home() / _DONE).touch()
