"""Where kernels' machine code is kept. Asking costs no import of Numba."""

import os
from pathlib import Path

import platformdirs


def cache_home() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("sidepot", appauthor=False))
