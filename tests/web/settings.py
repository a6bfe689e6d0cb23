"""The product's settings, kept away from the user's data folder."""

import os
import tempfile
from pathlib import Path

from sidepot.web.settings import *  # noqa: F403
from sidepot.web.settings import DATABASES

SECRET_KEY = "for tests only"

# A file, as in use: threads can't share a database in memory safely.
_file = Path(tempfile.gettempdir()) / f"sidepot-test-{os.getpid()}.sqlite3"
DATABASES["default"] |= {"NAME": _file, "TEST": {"NAME": str(_file)}, "CONN_MAX_AGE": 0}
