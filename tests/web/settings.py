"""The product's settings, kept away from the user's data folder. SIDEPOT_DATABASE_URL picks another server."""

import math
import os
import tempfile
from pathlib import Path

from sidepot.web.settings import *  # noqa: F403
from sidepot.web.settings import DATABASES

LIMITS = math.inf  # every test comes from one address
SWEEP_SECONDS = 0
SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use: threads can't share a database in memory safely.
    _file = Path(tempfile.gettempdir()) / f"sidepot-test-{os.getpid()}.sqlite3"
    DATABASES["default"] |= {"NAME": _file, "TEST": {"NAME": str(_file)}}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # it need not outlast a power cut
elif DATABASES["default"]["ENGINE"].endswith("mysql"):
    # As the room's first start sets it.
    DATABASES["default"]["TEST"] = {"CHARSET": "utf8mb4"}
